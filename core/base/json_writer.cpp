#include "base/json_writer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "base/number_text.hpp"

namespace flowquota {
namespace {

constexpr bool needs_escape(char byte) {
  return static_cast<unsigned char>(byte) < 0x20 || byte == '"' || byte == '\\';
}

void append_escape(std::string& json, char byte) {
  constexpr std::string_view kPlain = "\"\\\b\f\n\r\t";
  constexpr std::string_view kEscaped = "\"\\bfnrt";
  constexpr std::string_view kHex = "0123456789abcdef";
  if (const std::size_t index = kPlain.find(byte); index != std::string_view::npos) {
    json += {'\\', kEscaped[index]};
  } else {
    json += {'\\', 'u', '0', '0', kHex[byte / 16], kHex[byte % 16]};
  }
}

}  // namespace

std::size_t unescaped_size(std::string_view text) {
  constexpr std::uint64_t kOnes = 0x0101010101010101U;
  std::size_t size = 0;
  for (std::uint64_t bytes = 0; size + sizeof bytes <= text.size(); size += sizeof bytes) {
    std::memcpy(&bytes, &text[size], sizeof bytes);
    // A subtraction sets the top bit of an ASCII byte that is below its operand.
    const std::uint64_t marks =
        ((bytes ^ (kOnes * '"')) - kOnes) | ((bytes ^ (kOnes * '\\')) - kOnes) | (bytes - (kOnes * ' '));
    if ((marks & ~bytes & (kOnes * 0x80U)) != 0) break;
  }
  while (size < text.size() && !needs_escape(text[size])) ++size;
  return size;
}

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

void append_json_string(std::string& json, std::string_view text) {
  json += '"';
  while (!text.empty()) {
    const std::size_t plain = unescaped_size(text);
    json += text.substr(0, plain);
    if (plain == text.size()) break;
    append_escape(json, text[plain]);
    text.remove_prefix(plain + 1);
  }
  json += '"';
}

std::int64_t quoted_bytes(std::string_view text) {
  return std::ranges::none_of(text, needs_escape) ? std::ssize(text) + 2 : std::ssize(json_string(text));
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  json_ += ':';
  follows_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  separate();
  append_json_string(json_, text);
  return *this;
}

JsonWriter& JsonWriter::value(double number) { return std::isfinite(number) ? raw(number_text(number)) : null(); }

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  json_ += json;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  json_ += bracket;
  follows_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  json_ += bracket;
  follows_value_ = true;
  return *this;
}

void JsonWriter::separate() {
  if (std::exchange(follows_value_, true)) json_ += ',';
}

}  // namespace flowquota
