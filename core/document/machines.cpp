#include "document/machines.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "document/definitions.hpp"
#include "document/scanning.hpp"
#include "document/template_functions.hpp"

namespace flowquota::document {
namespace {

const Rule kDefinitionCount{{.id = "not-one-definition",
                             .level = Level::refused,
                             .summary = "A template gives a state machine no definition, or more than one."}};

/// Tags are a list of keys and values, or one object.
std::vector<Tag> read_tags(Stack& stack, const Value& fields) {
  const Value given = stack.follow(first_of(fields, "Tags tags"));
  std::vector<Tag> tags;
  for (const Node& tag : is_function_call(*given) ? Node::missing() : *given) {
    const Value entry = given.at(tag);
    if (given->is_object()) {
      tags.push_back({.key = tag.key(), .key_span = tag.key_span(), .value = &resolve_text(stack, entry)});
    } else if (const Node& key = resolve_text(stack, first_of(entry, "Key key"))) {
      tags.push_back(
          {.key = key.text(), .key_span = key.span(), .value = &resolve_text(stack, first_of(entry, "Value value"))});
    }
  }
  return tags;
}

const Node& read_type(Stack& stack, const Wrapper& wrapper, const Value& fields) {
  const Node& type = resolve_text(stack, first_of(fields, wrapper.type));
  const std::string lower = in_lower_case(type.text());
  if (!wrapper.takes_any_case || !is_among(lower, "standard express")) return type;
  Rewrite json;
  json.add(lower == "express" ? "\"EXPRESS\"" : "\"STANDARD\"", type.span());
  return *stack.reading().read_rewrite(std::move(json), Syntax::json);
}

/// An Fn::If may leave a property out, and an include may bring one in. False when there is certainly none.
bool check_one_definition(const Wrapper& wrapper, const Declared& declared, Findings& findings) {
  const Node* first = nullptr;
  bool may_have_one = !declared.fields->is_object() && *declared.fields;
  for (const Node& field : declared.fields->members()) {
    const bool is_definition = is_among(field.key(), wrapper.definition) || field.key() == wrapper.file;
    may_have_one = may_have_one || is_definition || field.key().starts_with("Fn::") || field.key() == "<<";
    if (!is_definition || field["Fn::If"] || field["Ref"].text() == "AWS::NoValue") continue;
    if (first != nullptr) {
      findings
          .add(kDefinitionCount, field.key_span(), "The deployment fails, because this machine has both {} and {}.",
               first->key(), field.key())
          .advise("Keep one of them.");
    }
    first = &field;
  }
  if (!may_have_one) {
    findings
        .add(kDefinitionCount, declared.resource["Type"]->span(),
             "The deployment fails, because this machine has no definition.")
        .advise("Give it Definition or {}.", wrapper.file);
  }
  return may_have_one;
}

/// Runs `read`, which adds the definitions of one machine, and marks those and all its findings as that machine's.
void read_machine(Stack& stack, std::string_view label, Span span, const auto& read) {
  Reading& reading = stack.reading();
  Paste& paste = reading.paste();
  const File* file = reading.files().is_pasted() ? nullptr : &reading.files().holding(span);
  const std::string full_label = qualified_label(file, label);
  const References::Trail trail{stack.references(), full_label};
  stack.references().use(span);
  const std::size_t first = paste.definitions.size();
  reading.findings().append(reading.collect(read), full_label);
  for (Definition& definition : std::span{paste.definitions}.subspan(first)) {
    definition.declared_in = file;
    definition.files = trail.files;
  }
  if (paste.definitions.size() == first) {
    paste.unread.push_back({.label = std::string{label}, .span = span, .declared_in = file, .files = trail.files});
  }
}

void read_declared(Stack& stack, const Wrapper& wrapper, const Declared& declared) {
  const Value fields = stack.follow(declared.fields);
  const bool is_template = wrapper.handover == Handover::template_object;
  if (is_template && !check_one_definition(wrapper, declared, stack.reading().findings())) return;
  Definition machine{.label = std::string{declared.label},
                     .properties = fields.node,
                     .name = &resolve_text(stack, first_of(fields, wrapper.name)),
                     .type = &read_type(stack, wrapper, fields),
                     .tags = read_tags(stack, fields),
                     .wrapper = wrapper.title,
                     .handover = wrapper.handover,
                     .is_conditional = static_cast<bool>(*first_of(declared.resource, wrapper.conditions))};
  machine.reference = declared.reference.empty() ? declared.label : declared.reference;
  Given given{.substitutions = stack.follow(first_of(fields, "DefinitionSubstitutions definition_substitutions")),
              .is_in_template = wrapper.title != kApiWrapper,
              .indent = wrapper.indent};
  for (const std::string_view keys : {wrapper.definition, wrapper.file}) {
    const Value value = first_of(fields, keys);
    // Of two, each is under a condition, or else the template is refused.
    if (!*value || value->is_null() || (*given.value && !*given.value["Fn::If"])) continue;
    given.value = value;
    given.is_location = keys == wrapper.file;
    add_definitions(stack, given, machine);
  }
  if (!*given.value) report_unreached(stack.references(), declared.resource->span(), declared.label);
}

Span label_span_of(const Node& resource) { return resource.key().empty() ? resource.span() : resource.key_span(); }

}  // namespace

Value first_of(const Value& object, std::string_view keys) {
  while (!keys.empty()) {
    if (const Value value = object[take_listed(keys)]; *value) return value;
  }
  return object.at(Node::missing());
}

void add_machine(Stack& stack, const Wrapper& wrapper, const Declared& declared) {
  read_machine(stack, declared.label, label_span_of(*declared.resource),
               [&] { read_declared(stack, wrapper, declared); });
}

void add_activity(Stack& stack, const Wrapper& wrapper, const Declared& declared) {
  stack.reading().paste().activities.push_back(
      {.properties = declared.fields.node,
       .name = &resolve_text(stack, first_of(declared.fields, wrapper.name)),
       .tags = read_tags(stack, declared.fields),
       .is_conditional = static_cast<bool>(*first_of(declared.resource, wrapper.conditions))});
}

void add_unwrapped_machine(Stack& stack, const Value& definition) {
  read_machine(stack, definition->key(), label_span_of(*definition),
               [&] { add_definitions(stack, {.value = definition}, {.label = std::string{definition->key()}}); });
}

void add_unreached_machine(Stack& stack, Span reference) {
  report_unreached(stack.references(), reference, "a state machine");
  stack.reading().paste().unread.push_back({.span = reference, .files = stack.references().trail().files});
}

}  // namespace flowquota::document
