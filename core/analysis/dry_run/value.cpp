#include "analysis/dry_run/value.hpp"

#include <algorithm>
#include <limits>

#include "base/json_writer.hpp"
#include "base/number_text.hpp"
#include "document/json_reader.hpp"

namespace flowquota::dry_run {

struct Value::Data {
  Kind kind = Kind::missing;
  std::uint32_t depth = 0;
  std::uint32_t owners = 0;
  Provenance provenance;
  std::int64_t bytes = 0;
  double number = 0;
  std::string text;
  Value keys;
  std::vector<Value> items;

  [[nodiscard]] std::int64_t memory() const { return 96 + std::ssize(text) + (16 * std::ssize(items)); }
};

namespace {

constinit thread_local std::int64_t memory_in_values = 0;
const Value kMissing;

/// The number of keys when there is no such key.
std::size_t place_of(std::span<const Value> keys, std::string_view key) {
  std::size_t place = 0;
  while (place < keys.size() && keys[place].text() != key) ++place;
  return place;
}

std::vector<Value> copy_of(std::span<const Value> items) { return {items.begin(), items.end()}; }

}  // namespace

Value::Value(Data&& data) : data_{new Data{std::move(data)}} {
  data_->owners = 1;
  memory_in_values += data_->memory();
}

Value::Value(const Value& other) noexcept : data_{other.data_}, spaces_{other.spaces_} {
  if (data_ != nullptr) ++data_->owners;
}

Value& Value::operator=(Value other) noexcept {
  std::swap(data_, other.data_);
  spaces_ = other.spaces_;
  return *this;
}

Value::~Value() {
  if (data_ == nullptr || --data_->owners > 0) return;
  memory_in_values -= data_->memory();
  delete data_;
}

std::int64_t Value::memory_held() { return memory_in_values; }

Value Value::scalar(Kind kind, std::string_view text, double number) {
  const std::int64_t bytes = kind == Kind::string ? quoted_bytes(text) : std::ssize(text);
  return Value{{.kind = kind, .bytes = bytes, .number = number, .text = std::string{text}}};
}

Value Value::null() { return scalar(Kind::null, "null"); }
Value Value::boolean(bool flag) { return scalar(Kind::boolean, flag ? "true" : "false"); }
Value Value::number(double number) { return scalar(Kind::number, number_text(number), number); }
Value Value::string(std::string_view text) { return scalar(Kind::string, text); }

Value Value::array(std::vector<Value> items) {
  Data data{.kind = Kind::array, .depth = 1, .bytes = items.empty() ? 2 : 1};
  for (Value& item : items) {
    item.spaces_ = 0;
    const Data& part = item.data();
    data.bytes += part.bytes + 1;
    data.depth = std::max(data.depth, part.depth + 1);
    if (part.provenance.origin > data.provenance.origin) data.provenance = part.provenance;
  }
  data.provenance.origin = std::min(data.provenance.origin, Origin::holds_stand_in);
  data.items = std::move(items);
  return Value{std::move(data)};
}

Value Value::joined(std::vector<Value> parts) {
  std::int64_t spaces = 0;
  for (const Value& part : parts) spaces += part.spaces_;
  const Value whole = array(std::move(parts));
  return whole.spelt_in(whole.bytes() + spaces);
}

Value Value::container(Value keys, std::vector<Value> items) {
  Value whole = array(std::move(items));
  if (!keys) return whole;
  Data& data = *whole.data_;
  data.kind = Kind::object;
  // The brackets and commas of the list of keys pay for the colons, with one byte over.
  if (!data.items.empty()) data.bytes += keys.compact_bytes() - 1;
  data.keys = std::move(keys);
  return whole;
}

Value Value::object(std::initializer_list<std::pair<std::string_view, Value>> members) {
  ObjectBuilder builder;
  for (const auto& [key, item] : members) {
    if (item) builder.set(string(key), item);
  }
  return builder.build();
}

Value Value::from(const Node& node, Provenance provenance) {
  Value value;
  if (node.is_object()) {
    ObjectBuilder builder;
    for (const Node& member : node) builder.set(string(member.key()), from(member, provenance));
    value = builder.build();
  } else if (node.is_array()) {
    std::vector<Value> items;
    items.reserve(node.size());
    for (const Node& element : node) items.push_back(from(element, provenance));
    value = array(std::move(items));
  } else if (node.is_string() || node.kind() == Kind::unknown) {
    value = string(node.text());
  } else if (node) {
    // AWS keeps a number's spelling, but its integers have no negative zero.
    value = scalar(node.kind(), node.source() == "-0" ? "0" : node.source(), node.number().value_or(0));
  }
  if (value) value.data_->provenance = provenance;
  return value;
}

Value Value::parse(std::string_view json, Provenance provenance) {
  const auto tree = document::read_json(json);
  return tree ? from(tree->root(), provenance) : Value{};
}

const Value::Data& Value::data() const {
  static const Data kNothing;
  return data_ != nullptr ? *data_ : kNothing;
}

Kind Value::kind() const { return data().kind; }
double Value::number() const { return data().number; }
std::string_view Value::text() const { return data().text; }
std::span<const Value> Value::items() const { return data().items; }
const Value& Value::keys() const { return data().keys; }
std::int64_t Value::compact_bytes() const { return data().bytes; }
std::size_t Value::depth() const { return data().depth; }
bool Value::has_other_owners() const { return data().owners > 1; }
Provenance Value::provenance() const { return data().provenance; }

const Value& Value::operator[](std::string_view key) const {
  const std::size_t place = place_of(keys().items(), key);
  return place < keys().size() ? items()[place] : kMissing;
}

const Value& Value::at(std::int64_t index) const {
  const std::int64_t count = is(Kind::array) ? std::ssize(items()) : 0;
  if (index < 0) index += count;
  return index >= 0 && index < count ? items()[static_cast<std::size_t>(index)] : kMissing;
}

Value Value::spelt_in(std::int64_t text_bytes) const {
  Value spelt = *this;
  spelt.spaces_ = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(text_bytes - compact_bytes(), 0, std::numeric_limits<std::int32_t>::max()));
  return spelt;
}

Value Value::marked(Provenance provenance) const {
  Data copy = data();
  copy.provenance = provenance;
  return Value{std::move(copy)};
}

Value Value::rebuilt(Value keys, std::vector<Value> items) const {
  Value changed = container(std::move(keys), std::move(items));
  if (provenance().origin >= Origin::derived) changed.data_->provenance = {Origin::derived, provenance().state};
  return changed;
}

Value Value::with(std::string_view key, Value item) const {
  const std::size_t place = place_of(keys().items(), key);
  if (place < size()) return with_item(place, std::move(item));
  std::vector<Value> more_keys = copy_of(keys().items());
  std::vector<Value> more_items = copy_of(items());
  more_keys.push_back(string(key));
  more_items.push_back(std::move(item));
  return rebuilt(array(std::move(more_keys)), std::move(more_items));
}

Value Value::with_item(std::size_t index, Value item) const {
  std::vector<Value> changed = copy_of(items());
  changed[index] = std::move(item);
  return rebuilt(keys(), std::move(changed));
}

Value Value::merged_with(const Value& other) const {
  ObjectBuilder builder;
  for (const Value* object : {this, &other}) {
    for (std::size_t index = 0; index < object->size(); ++index)
      builder.set(object->keys().items()[index], object->items()[index]);
  }
  return builder.build();
}

bool Value::equals(const Value& other) const {
  if (is_same(other)) return true;
  if (kind() != other.kind() || size() != other.size()) return false;
  if (is(Kind::number)) return number() == other.number();
  // Merging puts the other's members in the order of this one's, and is longer if their keys differ.
  const Value aligned = keys().equals(other.keys()) ? other : merged_with(other);
  return text() == other.text() &&
         std::ranges::equal(items(), aligned.items(),
                            [](const Value& left, const Value& right) { return left.equals(right); });
}

std::string Value::json() const {
  std::string json;
  json.reserve(static_cast<std::size_t>(compact_bytes()));
  append_json(json);
  return json;
}

void Value::append_json(std::string& json) const {
  if (is(Kind::string)) return append_json_string(json, text());
  if (depth() == 0) {
    json += text();
    return;
  }
  json += keys() ? '{' : '[';
  for (std::size_t index = 0; index < size(); ++index) {
    if (index > 0) json += ',';
    if (keys()) {
      keys().items()[index].append_json(json);
      json += ':';
    }
    items()[index].append_json(json);
  }
  json += keys() ? '}' : ']';
}

void ObjectBuilder::set(Value key, Value item) {
  constexpr std::size_t kLongestSearch = 16;
  std::size_t place = keys_.size();
  if (place <= kLongestSearch) {
    place = place_of(keys_, key.text());
  } else {
    for (auto known = static_cast<std::uint32_t>(places_.size()); known < keys_.size(); ++known) {
      places_.try_emplace(keys_[known].text(), known);
    }
    if (const auto found = places_.find(key.text()); found != places_.end()) place = found->second;
  }
  if (place < keys_.size()) {
    items_[place] = std::move(item);
    return;
  }
  keys_.push_back(std::move(key));
  items_.push_back(std::move(item));
}

Value ObjectBuilder::build() { return Value::container(Value::array(std::move(keys_)), std::move(items_)); }

}  // namespace flowquota::dry_run
