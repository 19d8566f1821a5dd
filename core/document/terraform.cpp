#include <algorithm>
#include <map>
#include <utility>

#include "base/json_writer.hpp"
#include "document/hcl.hpp"
#include "document/referred_file.hpp"
#include "document/scanning.hpp"
#include "document/stack.hpp"
#include "document/template_functions.hpp"

namespace flowquota::document {
namespace {

/// What may follow a name, and is no operator.
bool is_path(std::string_view rest) { return rest.empty() || rest.starts_with('.') || rest.starts_with('['); }

class Module : public Stack {
 public:
  Module(References& references, std::vector<Value> files) : Stack{references, std::move(files)} {
    for_each_block("locals", [&](const Value& local) { locals_.emplace(local->key(), local); });
    for_each_block("data", [&](const Value& type) {
      for (const Node& data : type->members()) data_.emplace(say("data.{}.{}", type->key(), data.key()), type.at(data));
    });
  }

  Value look_up(std::string_view name) override {
    if (name == "each.key") return instance().key;
    if (skip(name, "each.value")) return is_path(name) ? get(instance().value, name) : Value{};
    if (!skip(name, "local.")) return {};
    const auto local = locals_.find(take_word(name, "-"));
    if (local == locals_.end() || !is_path(name)) return {};
    references().use(local->second->span());
    return get(local->second, name);
  }

  std::optional<FileReference> file_in(const Value& value) override {
    const References::Hop hop{references(), value->span()};
    if (!hop) return std::nullopt;
    if (const Value data = data_named_by(value); *data) {
      if (*data["filename"]) return FileReference{.location = location_in(data["filename"])};
      auto file = file_in(get(data, "template"));
      if (file && !*file->variables) file->variables = get(data, "vars");
      return file;
    }
    // What `replace` puts in is not known, so the words that it replaces stay, as placeholders mostly.
    const Value call = call_in(value, "file templatefile replace");
    if (!*call) return std::nullopt;
    if (call->key() == "replace") return file_in(get(call, "0"));
    return FileReference{.location = location_in(get(call, "0")), .variables = get(call, "1")};
  }

  std::vector<Instance> instances_of(const Value& resource) override {
    constexpr std::size_t kBytesPerInstance = 1'024;  // about what one takes in memory
    const Value members = follow(resource["for_each"]);
    std::vector<Instance> instances;
    for (const Node& member : *members) {
      Rewrite quoted;
      quoted.add(json_string(member.key()), member.key_span());
      const Value key =
          members->is_array() ? follow(members.at(member)) : reading().read_rewrite(std::move(quoted), Syntax::hcl);
      if (!key->is_string() || key->has_placeholder() ||
          !reading().spend(kBytesPerInstance + resource->source().size()))
        return {Instance{}};
      instances.push_back({.key = key, .value = members.at(member)});
    }
    return instances.empty() ? Stack::instances_of(resource) : instances;
  }

  std::vector<Declaration> declarations() override {
    std::vector<Declaration> found;
    const auto add = [&](std::string_view type, std::string_view prefix, const Value& block) {
      const References::Trail trail{references()};
      references().use(block->span());
      for (const Instance& instance : instances_of(block)) {
        const std::string label = instance.label_from(block->key());
        found.push_back({.type = type,
                         .label = label,
                         .span = block->key_span(),
                         .id = id_in(say("{}.{}", prefix, label)),
                         .properties = block,
                         .instance = instance,
                         .files = trail.files});
      }
    };
    for_each_block("resource", [&](const Value& type) {
      for (const Node& resource : type->members()) add(type->key(), type->key(), type.at(resource));
    });
    for_each_block("module", [&](const Value& module) { add(module["source"]->text(), "module", module); });
    return found;
  }

  [[nodiscard]] std::string id_in(std::string_view reference) const override {
    std::string_view rest = reference;
    take_word(rest);
    if (skip(rest, ".")) take_word(rest, "-");
    if (rest.starts_with('[')) take(rest, rest.find(']') + 1);
    std::string id{up_to(reference, rest)};
    std::erase_if(id, [](char byte) { return byte == '"' || byte == ' '; });
    return id;
  }

 private:
  Value target_of(const Value& reference) override {
    if (const Value local = look_up(sole_name_in(reference->text())); *local) return local;
    const Value call = call_in(reference, "jsondecode yamldecode merge");
    if (!*call) return {};
    if (call->key() == "merge") return merged(call, reference->span());
    const auto file = file_in(get(call, "0"));
    return file ? read_referred_file(*this, *file) : Value{};
  }

  /// Visits the members of every block of this kind.
  void for_each_block(std::string_view kind, const auto& visit) {
    for (const Value& document : documents()) {
      for (const Node& block : document->members()) {
        for (const Node& member : block.key() == kind ? block.members() : Node::missing()) visit(document.at(member));
      }
    }
  }

  /// The block behind `data.template_file.x.rendered` or `data.local_file.x.content`.
  Value data_named_by(const Value& value) {
    const std::string_view name = sole_name_in(value->text());
    if (!name.ends_with(".rendered") && !name.ends_with(".content")) return {};
    const auto data = data_.find(name.substr(0, std::min(name.rfind('.'), name.find('['))));
    if (data == data_.end()) return {};
    references().use(data->second->span());
    return data->second;
  }

  /// If `value` is a call of one of `functions`: its arguments, with the function as their key. A call is an unknown
  /// value in the tree, since most cannot be worked out, so it is read again from its text.
  Value call_in(const Value& value, std::string_view functions) {
    std::string_view name = sole_name_in(value->text());
    if (!is_among(take_word(name), functions) || !name.starts_with('(')) return {};
    const File& file = reading().files().holding(value->span());
    Source source = source_of(file);
    std::string_view text = reading().pasted(value->span());
    if (!reading().spend(text.size())) return {};
    if (value->is_string()) {
      source = reading().unescaped(value.source, value->source().substr(1, value->source().size() - 2));
      text = sole_name_in(source.text());
    } else if (file.name().ends_with(".json")) {
      source = reading().unescaped(source, text);
      text = source.text();
    }
    auto json = hcl_call_to_json(source, text);
    if (!json) return {};
    const Value call = reading().read_rewrite(std::move(*json), Syntax::hcl);
    return call.at(call->front());
  }

  std::string location_in(const Value& path) {
    const Value call = call_in(follow(path), "abspath pathexpand");
    const Node& resolved = resolve_text(*this, *call ? get(call, "0") : path);
    std::string_view location = resolved.text();
    for (const char* start : {"${path.module}/", "${path.root}/", "${path.cwd}/"}) skip(location, start);
    return std::string{location};
  }

  /// Missing unless every argument is known.
  Value merged(const Value& arguments, Span span) {
    std::vector<Value> members;
    std::map<std::string_view, std::size_t> places;
    for (const Node& argument : *arguments) {
      const Value object = follow(arguments.at(argument));
      if (!object->is_object() || !reading().spend(object->source().size())) return {};
      for (const Node& member : *object) {
        const auto [place, is_new] = places.try_emplace(member.key(), members.size());
        (is_new ? members.emplace_back() : members[place->second]) = object.at(member);
      }
    }
    Rewrite json;
    json.add("{", {.from = span.from, .to = span.from});
    for (const Value& member : members) {
      if (&member != &members.front()) json.add(',');
      json.add(json_string(member->key()), member->key_span());
      json.add(':');
      json.copy(member.source, member->source());
    }
    json.add("}", {.from = span.to, .to = span.to});
    return reading().read_rewrite(std::move(json), Syntax::hcl);
  }

  std::map<std::string_view, Value> locals_;
  std::map<std::string, Value, std::less<>> data_;
};

}  // namespace

std::unique_ptr<Stack> terraform_module(References& references, std::vector<Value> documents) {
  return std::make_unique<Module>(references, std::move(documents));
}

}  // namespace flowquota::document
