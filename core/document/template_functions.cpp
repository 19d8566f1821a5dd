#include "document/template_functions.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "base/json_writer.hpp"
#include "document/placeholders.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {
namespace {

const Rule kAmbiguousYaml{
    {.id = "ambiguous-yaml-value",
     .level = Level::risk,
     .summary = "An unquoted YAML value is text to some tools, and a boolean or a number to others."}};

constexpr std::string_view kYamlTrue = "yes Yes YES on On ON";
constexpr std::string_view kYamlFalse = "no No NO off Off OFF";
constexpr std::string_view kBooleanFields =
    "End BooleanEquals IsNull IsPresent IsNumeric IsString IsBoolean IsTimestamp";

/// CloudFormation and SAM read YAML 1.1, where `yes` is true and `010` is eight.
bool is_ambiguous_in_yaml(std::string_view text) {
  if (text.starts_with('0')) return text.find_first_not_of("01234567") == std::string_view::npos;
  return (text.size() == 2 || text.size() == 3) && (is_among(text, kYamlTrue) || is_among(text, kYamlFalse));
}

const Node& second_of(const Node& array) {
  return array.is_array() && array.size() > 1 ? *std::next(array.begin()) : Node::missing();
}

/// Members that bring in other members: an include, a loop, or a YAML merge with a variable.
bool is_inclusion(const Node& member) {
  return member.key() == "Fn::Transform" || member.key().starts_with("Fn::ForEach::") ||
         (member.key() == "<<" && member.has_placeholder());
}

bool can_be_text(const Node& node) { return node && !node.is_null() && (node.empty() || is_function_call(node)); }

std::string describe_call(const Node& call) {
  if (call.key() != "Ref" && call.key() != "Fn::GetAtt") return placeholder_for(call.key());
  return placeholder_for(call.is_array() ? say("{}.{}", call.front().text(), second_of(call).text()) : call.text());
}

/// The values that `${name}` can stand for, innermost first.
struct Names {
  Value values;
  const Names* outer = nullptr;
};

Value look_up(Stack& stack, std::string_view name, const Names& innermost) {
  for (const Names* names = &innermost; names != nullptr && !name.empty(); names = names->outer) {
    if (!stack.reading().spend(names->values->size() / 8)) return {};
    if (const Value value = names->values[name]; *value) return stack.follow(value);
    if (const Value part = stack.get(names->values, name); *part) return part;
  }
  return stack.look_up(name);
}

class Resolver {
 public:
  Resolver(Stack& stack, const Value& root, bool is_in_template)
      : stack_{stack}, reading_{stack.reading()}, root_{root}, is_in_template_{is_in_template} {}

  void write_value(const Value& value, const Names& names) {
    const Node& node = *value;
    if (write_followed(value, names)) return;
    if (node.kind() == Kind::unknown || (is_for_text_ && !sole_name_in(node.text()).empty())) {
      write_unknown(node.text(), node.span());
    } else if (node.is_string()) {
      if (!write_yaml_word(value)) write_string(value, names);
    } else if (is_call(value)) {
      const std::string_view function = node.front().key();
      function == "Fn::Sub" || function == "Fn::Join" ? write_string(value, names)
                                                      : write_unknown(describe_call(node.front()), node.span());
    } else if (node.is_object() || node.is_array()) {
      write_ends(node.is_object() ? "{}" : "[]", node, [&] { write_children(value, names, true); });
    } else if (value.syntax == Syntax::yaml && node.is_number() && &node == &(*root_)["Version"]) {
      report_ambiguous(node, "a number");
      write_string(value, names);
    } else {
      json_.add(node.source(), node.span());
    }
  }

  void write_string(const Value& value, const Names& names) {
    write_ends("\"\"", *value, [&] { write_text(value, names); });
  }

  /// Writes the inside of a JSON string, for what `${name}` stands for. False when that is not known.
  bool write_named(std::string_view name, Span span, const Names& names) {
    const References::Hop hop{stack_.references(), span};
    const bool is_encoded = name.ends_with(')') && skip(name, "jsonencode(");
    if (is_encoded) name = trim(name.substr(0, name.size() - 1));
    const Value value = hop ? look_up(stack_, name, names) : Value{};
    if (is_encoded ? !*value : !can_be_text(*value)) return false;
    is_encoded ? write_encoded(value) : write_text(value, {});
    return true;
  }

  [[nodiscard]] Source written() const { return json_.source(); }

  Value finish() {
    if (!reading_.spend(0)) return {};
    Value resolved = reading_.read_rewrite(std::move(json_), root_.syntax);
    resolved.is_partial = root_.is_partial || is_partial_;
    return resolved;
  }

 private:
  /// False when `value` is no reference, or one that cannot be followed.
  bool write_followed(const Value& value, const Names& names) {
    const bool may_be_named = value->kind() == Kind::unknown && *names.values;
    const Value named = may_be_named ? look_up(stack_, sole_name_in(value->text()), names) : Value{};
    const Value target = *named ? named : stack_.follow(value);
    if (target.node == value.node) return false;
    const References::Hop hop{stack_.references(), value->span()};
    is_partial_ = is_partial_ || target.is_partial;
    hop ? write_value(target, *named ? Names{} : names) : write_unknown("${unknown}", value->span());
    return true;
  }

  /// References can nest the result deeper than any one tree. Reading it back then refuses it.
  void write_ends(std::string_view ends, const Node& node, const auto& write_inside) {
    json_.add(ends.substr(0, 1), {.from = node.span().from, .to = node.span().from});
    if (++nesting_ <= kMaxNesting + 1) write_inside();
    --nesting_;
    json_.add(ends.substr(1), {.from = node.span().to, .to = node.span().to});
  }

  [[nodiscard]] bool is_call(const Value& value) const {
    const Node& node = *value;
    if (value.syntax == Syntax::hcl) return node.size() == 1 && node.front().key() == "Fn::ToJsonString";
    if (!is_function_call(node)) return false;
    return is_in_template_ || node.front().key() != "Ref" || node.key() == "Resource" ||
           reading_.pasted(node.span()).starts_with('!');
  }

  /// True when it has written none, and none came before.
  bool write_children(const Value& parent, const Names& names, bool is_first) {
    for (const Node& child : reading_.spend(parent->size()) ? *parent : Node::missing()) {
      if (is_inclusion(child)) {
        is_first = write_included(parent.at(child), names, is_first);
        continue;
      }
      if (!std::exchange(is_first, false)) json_.add(',');
      if (parent->is_object()) write_key(child, names);
      write_value(parent.at(child), names);
    }
    return is_first;
  }

  bool write_included(const Value& member, const Names& names, bool is_first) {
    const Value included = stack_.follow(member);
    const References::Hop hop{stack_.references(), member->span()};
    if (hop && included.node != member.node && included->is_object()) return write_children(included, names, is_first);
    if (!std::exchange(is_partial_, true)) report_gap(member->key_span(), reading_.findings());
    return is_first;
  }

  void write_key(const Node& member, const Names& names) {
    const Span span = member.key_span();
    const std::string quoted = json_string(member.key());
    const Piece whole{.size = static_cast<std::uint32_t>(quoted.size()), .origin = span};
    write_substituted(Source{quoted, {&whole, 1}}, quoted, names, false);
    json_.add(':');
  }

  bool write_yaml_word(const Value& value) {
    const Node& node = *value;
    const std::string_view text = node.text();
    if (value.syntax != Syntax::yaml || !is_ambiguous_in_yaml(text) || reading_.pasted(node.span()) != text)
      return false;
    const bool is_boolean = !text.starts_with('0');
    if (is_boolean && is_among(node.key(), kBooleanFields)) {
      json_.add(is_among(text, kYamlTrue) ? "true" : "false", node.span());
      return true;
    }
    report_ambiguous(node, is_boolean ? "a boolean" : "an octal number");
    return false;
  }

  void report_ambiguous(const Node& node, std::string_view other_reading) {
    reading_.findings()
        .add(kAmbiguousYaml, node.span(), "{} was read as text here, but CloudFormation and SAM read it as {}.",
             in_quotes(node.is_string() ? node.text() : node.source()), other_reading)
        .advise("Put it in quotes.");
  }

  /// Writes the inside of a JSON string.
  void write_text(const Value& value, const Names& names, bool is_in_sub = false) {
    const Node& node = *value;
    const Node& call = is_function_call(node) ? node.front() : Node::missing();
    if (!reading_.spend(node.is_string() ? node.source().size() : 1) || nesting_ > 2 * kMaxNesting) return;
    ++nesting_;
    if (node.is_string()) {
      write_substituted(value.source, node.source().substr(1, node.source().size() - 2), names, is_in_sub);
    } else if (call.key() == "Fn::Sub") {
      const Names inner{.values = value.at(second_of(call)), .outer = &names};
      write_text(value.at(call.is_array() ? call.front() : call), inner, true);
    } else if (call.key() == "Fn::Join" && second_of(call).is_array()) {
      for (const Node& part : second_of(call)) {
        if (&part != &second_of(call).front()) write_text(value.at(call.front()), names);
        write_text(value.at(part), names, is_in_sub);
      }
    } else if (call.key() == "Fn::ToJsonString" && value.syntax == Syntax::hcl) {
      write_encoded(value.at(call));
    } else if (node.is_number() || node.is_boolean()) {
      json_.add(node.source(), node.span());
    } else {
      const bool is_placeholder = node.kind() == Kind::unknown && value.syntax == Syntax::hcl;
      json_.add(is_placeholder ? std::string{node.text()} : describe_call(call), node.span());
    }
    --nesting_;
  }

  void write_substituted(const Source& source, std::string_view text, const Names& names, bool is_in_sub) {
    for (json_.copy(source, take(text, text.find("${"))); !text.empty();
         json_.copy(source, take(text, text.find("${")))) {
      if (is_in_sub && text.starts_with("${!")) {
        json_.copy(source, take(text, 2));
        take(text, 1);
        continue;
      }
      const std::string_view placeholder = braced(text);
      if (write_named(sole_name_in(placeholder), source.span_of(text.substr(0, placeholder.size())), names)) {
        take(text, placeholder.size());
      } else {
        json_.copy(source, take(text, 2));
      }
    }
  }

  /// Terraform's `jsonencode`, inside a string.
  void write_encoded(const Value& value) {
    Resolver inner{stack_, value, true};
    inner.nesting_ = nesting_;
    inner.is_for_text_ = true;
    inner.write_value(value, {});
    const Source json = inner.json_.source();
    if (reading_.spend(json.text().size())) json_.copy_escaped(json, json.text());
  }

  void write_unknown(std::string_view placeholder, Span span) {
    is_for_text_ ? json_.add(placeholder, span) : json_.add_unknown(placeholder, span);
  }

  Stack& stack_;
  Reading& reading_;
  const Value& root_;
  bool is_in_template_;
  bool is_partial_ = false;
  bool is_for_text_ = false;  // the result is read as text with placeholders, so an unknown value has no quotes
  std::size_t nesting_ = 0;
  Rewrite json_;
};

}  // namespace

bool is_function_call(const Node& node) {
  if (node.size() != 1 || !node.is_object()) return false;
  const Node& call = node.front();
  return call.key().starts_with("Fn::") || (call.key() == "Ref" && (call.is_string() || call.is_object()));
}

bool is_resolved(const Value& value) {
  if (value->is_string()) return !value->text().contains("${");
  const bool is_yaml = value.syntax == Syntax::yaml;
  if (value->source().contains("${") || (is_yaml && value["Version"]->is_number())) return false;
  return std::ranges::none_of(value->subtree(), [is_yaml](const Node& node) {
    return node.key() == "Ref" || node.key() == "<<" || node.key().starts_with("Fn::") ||
           (is_yaml && is_ambiguous_in_yaml(node.text()));
  });
}

Value resolve(Stack& stack, const Value& value, const Value& substitutions, bool is_in_template) {
  Resolver resolver{stack, value, is_in_template};
  resolver.write_value(value, {.values = substitutions});
  return resolver.finish();
}

const Node& resolve_text(Stack& stack, const Value& given) {
  const Value value = stack.follow(given);
  const bool is_final = !is_function_call(*value) && !value->is_number() && !value->is_boolean() &&
                        !(value->is_string() && value->text().contains("${"));
  if (is_final) return value->is_null() ? Node::missing() : *value;
  Resolver resolver{stack, value, true};
  resolver.write_string(value, {});
  return *resolver.finish();
}

std::optional<std::string> text_for(Stack& stack, std::string_view placeholder, Span span, const Value& variables) {
  Resolver resolver{stack, variables, true};
  if (!resolver.write_named(sole_name_in(placeholder), span, {.values = variables})) return std::nullopt;
  Rewrite text;
  text.copy_unescaped(resolver.written(), resolver.written().text());
  return std::string{text.source().text()};
}

}  // namespace flowquota::document
