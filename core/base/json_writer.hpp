#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace flowquota {

/// Appends `text` as a JSON string. Only what JSON requires is escaped, as in the payloads that AWS builds.
void append_json_string(std::string& json, std::string_view text);
std::string json_string(std::string_view text);

/// How many bytes at the start of `text` a JSON string holds as they are.
std::size_t unescaped_size(std::string_view text);
/// The size of that string.
std::int64_t quoted_bytes(std::string_view text);

/// Streams compact JSON, so that a reply of 25,000 events never exists as a tree.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view text);
  /// Without this, a literal would be written as `true`.
  JsonWriter& value(const char* text) { return value(std::string_view{text}); }
  JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
  /// Infinity, which stands for "unbounded", becomes null.
  JsonWriter& value(double number);
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    return value(static_cast<double>(number));
  }
  template <typename Value>
  JsonWriter& value(const std::optional<Value>& maybe) {
    return maybe ? value(*maybe) : null();
  }
  JsonWriter& null() { return raw("null"); }
  /// `json` is one complete JSON value.
  JsonWriter& raw(std::string_view json);

  template <typename Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }
  /// Leaves the field out when the text is empty.
  JsonWriter& field_if_set(std::string_view name, std::string_view text) {
    return text.empty() ? *this : field(name, text);
  }
  template <typename Value>
  JsonWriter& field_if_set(std::string_view name, const std::optional<Value>& maybe) {
    return maybe ? field(name, *maybe) : *this;
  }

  [[nodiscard]] std::string take() { return std::move(json_); }

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void separate();

  std::string json_;
  bool follows_value_ = false;
};

}  // namespace flowquota
