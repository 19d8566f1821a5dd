#include "document/definitions.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/utf8.hpp"
#include "document/placeholders.hpp"
#include "document/referred_file.hpp"
#include "document/scanning.hpp"
#include "document/template_functions.hpp"

namespace flowquota::document {
namespace {

const Rule kDefinitionElsewhere{{.id = "definition-elsewhere",
                                 .level = Level::risk,
                                 .summary = "A template points to a definition that could not be reached.",
                                 .unchecked = true}};

/// A template's functions mean nothing in plain JSON, unless the text shows that it was cut out of a template.
bool is_plain_json(const Value& definition) {
  return definition.syntax == Syntax::json && std::ranges::none_of(definition->subtree(), [](const Node& node) {
           return node.size() == 1 && node.key() == "Resource" && is_function_call(node);
         });
}

/// YAML arrives as compact JSON, so its size is already that of what AWS gets.
bool is_resolved_yaml(const Value& definition) { return definition.syntax == Syntax::yaml && is_resolved(definition); }

/// The characters that indenting adds to compact JSON: line breaks, their spaces, and one after each colon.
std::int64_t indentation_of(const Node& node, int indent, int depth = 0) {
  if (node.empty()) return 0;
  std::int64_t added = 1 + (depth * indent);
  for (const Node& child : node) {
    added += (node.is_object() ? 2 : 1) + ((depth + 1) * indent) + indentation_of(child, indent, depth + 1);
  }
  return added;
}

/// The CDK uploads `asset.<hash>.json`, from the top of its output, under the key `<hash>.json`.
std::string asset_location(Stack& stack, std::string_view key) {
  constexpr std::size_t kHashDigits = 64;
  key = key.substr(key.rfind('/') + 1);
  if (key.find_first_not_of("0123456789abcdef") != kHashDigits) return {};
  const std::string_view folder = stack.directory().substr(stack.directory().rfind('/') + 1);
  return say("{}asset.{}", folder.starts_with("assembly-") ? "../" : "", key);
}

std::string location_in(Stack& stack, const Value& pointer) {
  const Value key = *pointer["Key"] ? pointer["Key"] : pointer["key"];
  if (!*key) return std::string{resolve_text(stack, pointer).text()};
  if (std::string asset = asset_location(stack, key->text()); !asset.empty()) return asset;
  const Node& bucket = resolve_text(stack, *pointer["Bucket"] ? pointer["Bucket"] : pointer["bucket"]);
  return say("s3://{}/{}", bucket.text(), resolve_text(stack, key).text());
}

class DefinitionReader {
 public:
  DefinitionReader(Stack& stack, const Given& given, std::string_view label)
      : stack_{stack}, reading_{stack.reading()}, given_{given}, label_{label} {}

  void add(const Value& written, Definition machine) {
    const References::Hop hop{stack_.references(), written->span()};
    stack_.references().trail().missing.clear();
    const Value value = stack_.follow(written);
    const Node& call = is_function_call(*value) ? value->front() : Node::missing();
    if (!hop || value["Ref"]->text() == "AWS::NoValue" || !reading_.spend(value->source().size() / 8)) return;
    if (call.key() == "Fn::ToJsonString") {
      machine.handover = Handover::typed;
      add(value.at(call), std::move(machine));
    } else if (call.key() == "Fn::If") {
      machine.is_conditional = true;
      for (const Node& branch : call.elements()) {
        if (&branch != &call.front()) add(value.at(branch), machine);
      }
    } else if (given_.is_location) {
      add_file({.location = location_in(stack_, value), .variables = given_.substitutions}, written, machine);
    } else if (const auto file = stack_.file_in(value)) {
      add_file(*file, written, machine);
    } else {
      add_resolved(is_resolved(value) ? value : resolve(stack_, value, given_.substitutions, given_.is_in_template),
                   written, std::move(machine));
    }
  }

 private:
  void add_file(const FileReference& file, const Value& written, Definition& machine) {
    Value value = read_referred_file(stack_, file);
    if (!*value) return give_up(written);
    if (!reading_.spend(value->source().size() / 8)) return;
    machine.handover = value.syntax == Syntax::json ? Handover::text : Handover::typed;
    if (value.syntax == Syntax::hcl && is_function_call(*value)) value = value.at(value->front());
    if (!is_plain_json(value) && !is_resolved_yaml(value)) value = resolve(stack_, value, {}, false);
    machine.size = count_characters(value->source());
    keep(value, std::move(machine));
  }

  void add_resolved(Value value, const Value& written, Definition machine) {
    const std::string_view text = trim(value->text());
    if (value->kind() == Kind::unknown || (!text.empty() && bare_placeholder(text) == text &&
                                           syntax_of(text) != Syntax::hcl && !text.contains("StartAt"))) {
      return give_up(written);
    }
    machine.size = count_characters(value->is_string() ? std::string{value->text()} : compact_json(*value));
    if (value->is_string()) {
      if (given_.is_in_template) machine.handover = Handover::text;
      value = reading_.read_string(value);
    } else if (given_.indent > 0) {
      machine.size.value += indentation_of(*value, given_.indent);
    }
    if (value.syntax == Syntax::hcl && is_function_call(*value)) return add(value, std::move(machine));
    keep(value, std::move(machine));
  }

  void keep(const Value& value, Definition machine) {
    if (!*value) return;
    machine.root = value.node;
    machine.is_partial = value.is_partial;
    reading_.paste().definitions.push_back(std::move(machine));
  }

  void give_up(const Value& written) { report_unreached(stack_.references(), written->span(), label_); }

  Stack& stack_;
  Reading& reading_;
  const Given& given_;
  std::string_view label_;
};

}  // namespace

void add_bare_definition(Stack& stack, const Value& value, Definition machine) {
  const bool is_plain = is_plain_json(value);
  const Value resolved = is_plain || is_resolved_yaml(value) ? value : resolve(stack, value, {}, false);
  if (!*resolved) return;
  machine.root = resolved.node;
  if (!is_plain) machine.size = count_characters(resolved->source());
  machine.is_partial = resolved.is_partial;
  machine.files = stack.references().trail().files;
  machine.declared_in = machine.files.empty() ? nullptr : machine.files.front();
  stack.reading().paste().definitions.push_back(std::move(machine));
}

void add_definitions(Stack& stack, const Given& given, const Definition& machine) {
  DefinitionReader{stack, given, machine.label}.add(given.value, machine);
}

void report_unreached(References& references, Span span, std::string_view label) {
  Reading& reading = references.reading();
  const std::string_view machine = label.empty() ? "the state machine" : label;
  const std::string& place = references.trail().missing;
  const auto& wanted = reading.paste().wanted;
  if (place.empty()) {
    if (references.trail().has_broken_file) return;
    reading.findings()
        .add(kDefinitionElsewhere, span, "The definition of {} is not in this text, so it was not checked.", machine)
        .advise("Give the definition itself, or the output of aws stepfunctions describe-state-machine.");
  } else {
    reading.findings()
        .add(kDefinitionElsewhere, span, "The definition of {} is in {}, so it was not checked.", machine, place)
        .advise(!wanted.empty() && wanted.back().path == place
                    ? "Add that file, or correct the path."
                    : "Only a relative path without placeholders is followed. Check that file by itself.");
  }
}

}  // namespace flowquota::document
