#include "asl/field.hpp"

#include <algorithm>

#include "asl/intrinsic.hpp"
#include "asl/jsonata_forms.hpp"
#include "asl/jsonata_text.hpp"
#include "asl/scanner.hpp"
#include "document/json_tokens.hpp"

namespace flowquota::asl {
namespace {

constexpr std::string_view kPathMark = ".$";

std::optional<Arithmetic> with_number(std::optional<Path> path, std::string_view sign, std::string_view digits) {
  if (!path) return std::nullopt;
  const std::optional<double> value = document::number_in(document::trim(digits));
  return value ? std::optional{Arithmetic{std::move(*path), sign, *value}} : std::nullopt;
}

void cut_out_gaps(const Field& field, Skeleton& skeleton) {
  if (!field.is_computed() && !field.node().has_placeholder()) {
    for (const Field& part : field.parts()) {
      skeleton.bytes -= std::ssize(part.node().key()) - std::ssize(part.key());
      cut_out_gaps(part, skeleton);
    }
    return;
  }
  skeleton.bytes -= std::ssize(document::compact_json(field.node()));
  skeleton.gaps.push_back(field);
}

}  // namespace

bool Field::is_computed() const {
  if (syntax_ == Syntax::jsonata_template) return jsonata_source(node_->text()).has_value();
  return (syntax_ == Syntax::path || syntax_ == Syntax::expression) && node_->is_string();
}

Known Field::known() const {
  if (!*this) return Known::absent;
  if (is_computed()) return Known::at_run_time;
  Known latest = node_->has_placeholder() ? Known::placeholder : Known::literal;
  for (const Node& child : *node_) latest = std::max(latest, part(child).known());
  return latest;
}

std::optional<Bounds> Field::amount() const {
  if (!*this) return std::nullopt;
  const std::optional<double> written = number();
  return written ? Bounds{std::max(0.0, *written), std::max(0.0, *written)} : Bounds{};
}

Bounds Field::cap() const {
  const Bounds given = amount().value_or(Bounds{0, 0});
  if (given.max == 0) return {kNoLimit, kNoLimit};
  return {std::max(1.0, given.min), std::max(1.0, given.max)};
}

std::optional<Path> Field::path() const {
  if (!is_computed() || node_->has_placeholder()) return std::nullopt;
  if (syntax_ == Syntax::jsonata_template) return jsonata_path(*jsonata_source(node_->text()));
  auto parsed = parse_path(node_->text());
  return parsed ? std::optional{std::move(*parsed)} : std::nullopt;
}

std::optional<Arithmetic> Field::arithmetic() const {
  if (!is_computed() || node_->has_placeholder()) return std::nullopt;
  if (syntax_ == Syntax::jsonata_template) {
    Scanner scanner{*jsonata_source(node_->text())};
    const std::string_view left = scanner.take_until("+-<>=");
    const std::size_t start = scanner.offset();
    if (scanner.take() != '=') scanner.take("=");
    const std::string_view sign = scanner.since(start);
    return with_number(jsonata_path(left), sign, scanner.take_until(""));
  }
  auto call = parse_expression(node_->text());
  if (!call || call->function == nullptr || call->function->id != Intrinsic::math_add || call->arguments.size() != 2 ||
      call->arguments[0].form != Expression::Form::path || call->arguments[1].form != Expression::Form::number) {
    return std::nullopt;
  }
  return with_number(std::move(call->arguments[0].path), "+", call->arguments[1].text);
}

std::string_view Field::key() const {
  std::string_view name = node_->key();
  if (syntax_ == Syntax::expression && name.ends_with(kPathMark)) name.remove_suffix(kPathMark.size());
  return name;
}

Field Field::part(const Node& node) const {
  const bool is_marked = syntax_ == Syntax::jsonpath_template && node.key().ends_with(kPathMark);
  return {node, is_marked ? Syntax::expression : syntax_};
}

Field Field::operator[](std::string_view key) const {
  for (const Node& member : node_->members()) {
    if (const Field found = part(member); found.key() == key) return found;
  }
  return {};
}

std::vector<Field> Field::parts() const {
  std::vector<Field> all;
  all.reserve(node_->size());
  for (const Node& child : *node_) all.push_back(part(child));
  return all;
}

Skeleton Field::skeleton() const {
  if (!*this) return {};
  Skeleton whole{.bytes = std::ssize(document::compact_json(*node_))};
  cut_out_gaps(*this, whole);
  return whole;
}

Field FieldReader::payload(std::string_view name) const {
  return {holder[name], language == QueryLanguage::jsonata ? Syntax::jsonata_template : Syntax::jsonpath_template};
}

Field FieldReader::setting(std::string_view name) const {
  for (const Node& member : holder.members()) {
    if (!member.key().starts_with(name) || member.is_null()) continue;
    const std::string_view ending = member.key().substr(name.size());
    if (ending.empty()) return payload(name);
    if (ending == "Path" || ending == kPathMark) return {member, Syntax::expression};
  }
  return {};
}

Field FieldReader::arguments() const {
  const Field parameters = setting("Parameters");
  return parameters ? parameters : setting("Arguments");
}

}  // namespace flowquota::asl
