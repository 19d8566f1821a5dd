#include <utility>

#include "document/scanning.hpp"
#include "document/stack.hpp"

namespace flowquota::document {
namespace {

void erase_all(std::string& text, std::string_view word) {
  std::string kept;
  for (std::string_view rest = text; !rest.empty(); take(rest, word.size())) kept += take(rest, rest.find(word));
  text = std::move(kept);
}

class Service : public Stack {
 public:
  using Stack::Stack;

  Value look_up(std::string_view name) override {
    // What follows a comma is a fallback, which counts only if this is missing at deployment too.
    name = trim(name.substr(0, name.find(',')));
    if (skip(name, "self:")) return get(documents().front(), name);
    if (!skip(name, "file(")) return {};
    std::string_view location = trim(take(name, name.find(')')));
    if (location.size() > 1 && (location.starts_with('\'') || location.starts_with('"'))) {
      location = location.substr(1, location.size() - 2);
    }
    if (!skip(name, "):")) take(name, 1);
    if (is_among(location.substr(location.rfind('.') + 1), "js cjs mjs ts")) return {};
    return get(references().document_at(directory(), location), name);
  }

  std::vector<Declaration> declarations() override {
    std::vector<Declaration> found;
    const Value& service = documents().front();
    for_each_part(service["functions"], [&](const Value& functions) {
      for (const Node& member : functions->members()) {
        const References::Trail trail{references()};
        references().use(service->span());
        found.push_back({.type = kServerlessFunction,
                         .label = std::string{member.key()},
                         .span = member.key_span(),
                         .id = id_in(member.key()),
                         .properties = follow(functions.at(member)),
                         .defaults = get(service, "provider"),
                         .files = trail.files});
      }
    });
    for_each_part(service["resources"], [&](const Value& part) { add_resources(get(part, "Resources"), {}, found); });
    return found;
  }

  /// The framework makes the logical id `SendDashmailLambdaFunction` of the key `send-mail`, and takes either.
  [[nodiscard]] std::string id_in(std::string_view reference) const override {
    std::string id = Stack::id_in(reference);
    for (const char* word : {"LambdaFunction", "StepFunctionsStateMachine", "Dash", "Underscore", "-", "_"}) {
      erase_all(id, word);
    }
    return in_lower_case(id);
  }

 private:
  Value target_of(const Value& reference) override { return look_up(sole_name_in(reference->text())); }

  /// A section is one object, or a list of them, and each may be in a file of its own.
  void for_each_part(const Value& section, const auto& visit) {
    const References::Trail trail{references()};
    const Value parts = follow(section);
    if (!parts->is_array()) visit(parts);
    for (const Node& part : parts->elements()) {
      const References::Trail of_part{references()};
      visit(follow(parts.at(part)));
    }
  }
};

}  // namespace

std::unique_ptr<Stack> serverless_service(References& references, const Value& document) {
  return std::make_unique<Service>(references, std::vector{document});
}

}  // namespace flowquota::document
