#include "document/json_reader.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/utf8.hpp"
#include "base/wording.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {
namespace {

/// What a backslash and this letter stand for. Zero for \u, and for what is no escape.
constexpr char escaped_by(char letter) {
  if (letter == '"' || letter == '\\' || letter == '/') return letter;
  const std::size_t place = std::string_view{"nrtbf"}.find(letter);
  return place == std::string_view::npos ? '\0' : "\n\r\t\b\f"[place];
}

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// The first byte that is not printable ASCII, or is a quote or a backslash. Eight bytes at a time.
const char* end_of_plain_run(const char* next, const char* end) {
  constexpr std::uint64_t kOnes = 0x0101010101010101U;
  for (std::uint64_t bytes = 0; std::endian::native == std::endian::little && end - next >= 8; next += 8) {
    std::memcpy(&bytes, next, sizeof bytes);
    // A subtraction sets the top bit of each byte that is below its operand; the first such byte is exact.
    const std::uint64_t marks =
        ((bytes ^ (kOnes * '"')) - kOnes) | ((bytes ^ (kOnes * '\\')) - kOnes) | (bytes - (kOnes * ' ')) | bytes;
    if (const std::uint64_t hits = marks & (kOnes * 0x80U)) return next + (std::countr_zero(hits) / 8);
  }
  while (next != end && is_ascii(*next) && *next >= ' ' && *next != '"' && *next != '\\') ++next;
  return next;
}

/// `inside` has only escapes of two bytes.
std::string without_escapes(std::string_view inside) {
  std::string text{inside};
  char* out = text.data();
  for (const char* next = inside.data(); next != inside.data() + inside.size(); ++next) {
    *out++ = *next == '\\' ? escaped_by(*++next) : *next;
  }
  text.resize(static_cast<std::size_t>(out - text.data()));
  return text;
}

/// Feeds the parser, and knows where it is, which the SAX interface does not tell. The parser is slow for each byte it
/// sees, so it is not shown indentation. Of a string without \u or a faulty escape, it is shown only what is not ASCII.
struct Feed {
  const char* next;
  const char* end;
  const char* last = next;   // the byte that the parser got last
  const char* quote = next;  // the one that opened the latest string
  bool is_in_string = false;
  bool is_escaped = false;
  bool is_skimmed = false;  // these two are of the latest string
  bool has_escapes = false;

  void advance() {
    last = next++;
    const char byte = *last;
    if (is_in_string) {
      is_in_string = is_escaped || byte != '"';
      is_escaped = !is_escaped && byte == '\\';
      // Only after an ASCII byte has the parser seen whether a long character was complete.
      if (is_in_string && is_skimmed && !is_escaped && is_ascii(byte)) next = end_of_hidden(next);
    } else if (byte == '"') {
      open_string();
    } else if (byte == ',' || byte == ':' || byte == '{' || byte == '\n') {
      while (next != end && (*next == ' ' || *next == '\n')) ++next;
    }
  }

  void open_string() {
    quote = last;
    is_in_string = true;
    has_escapes = false;
    const char* first_shown = end_of_hidden(next);
    const char* ahead = first_shown;
    while (ahead != end && !is_ascii(*ahead)) ahead = end_of_hidden(ahead + 1);
    is_skimmed = ahead != end && *ahead == '"';
    if (is_skimmed) next = first_shown;
  }

  const char* end_of_hidden(const char* from) {
    for (;; from += 2) {
      from = end_of_plain_run(from, end);
      if (end - from < 2 || *from != '\\' || escaped_by(from[1]) == '\0') return from;
      has_escapes = true;
    }
  }
};

struct FeedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  Feed* feed;

  reference operator*() const { return *feed->next; }
  FeedIterator& operator++() {
    feed->advance();
    return *this;
  }
  /// The parser only ever compares with the end.
  bool operator==(const FeedIterator& /*end*/) const { return feed->next == feed->end; }
};

/// A whole word, or else one character: what an error points at.
std::string_view first_token(std::string_view text) {
  std::string_view rest = text;
  if (take_word(rest, "+-.").empty()) take_code_point(rest);
  return up_to(text, rest);
}

}  // namespace

class TreeBuilder {
 public:
  explicit TreeBuilder(std::string_view json)
      : json_{json}, feed_{.next = json.data(), .end = json.data() + json.size()} {}

  std::expected<Tree, SyntaxError> build(bool may_go_on) {
    const FeedIterator input{&feed_};
    const bool is_read = nlohmann::json::sax_parse(input, input, this, nlohmann::json::input_format_t::json, false);
    // The room was set aside for the whole text, of which this may be one small value among many.
    if (is_read && !unread().empty()) tree_.nodes_.shrink_to_fit();
    if (is_read && (may_go_on || unread().empty() || expected("nothing more", unread()))) return std::move(tree_);
    return std::unexpected{std::move(error_)};
  }

  bool null() { return add(Kind::null, last_bytes(4)); }
  bool boolean(bool value) { return add(Kind::boolean, last_bytes(value ? 4 : 5)); }
  bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return add_number(value); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }

  bool string(const std::string& text) {
    if (!add(Kind::string, last_string())) return false;
    tree_.nodes_.back().text_ = keep(text);
    return true;
  }

  bool key(const std::string& text) {
    key_ = keep(text);
    key_span_ = span_of(last_string());
    accepted_ = key_span_.to;
    return true;
  }

  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool end_object() { return close(); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_array() { return close(); }

  /// The parser's own message is about its grammar, so this works out what had to come after the last good token.
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const nlohmann::json::exception& /*why*/) {
    const Node& parent = open_.empty() ? Node::missing() : tree_.nodes_[open_.back()];
    const bool has_key = key_span_.to != 0;
    std::string_view rest = unread();
    if (has_key && !skip(rest, ":")) return expected("a colon", rest);
    if (!has_key && !parent.empty() && !skip(rest, ","))
      return expected(parent.is_object() ? "a comma or }" : "a comma or ]", rest);
    rest = trim_start(rest);
    if (rest.starts_with('"')) return bad_string(rest);
    return expected(parent.is_object() && !has_key ? "a field name in double quotes" : "a value", rest);
  }

 private:
  [[nodiscard]] std::string_view unread() const { return trim_start(json_.substr(accepted_)); }
  [[nodiscard]] std::string_view last_bytes(std::size_t size) const { return {feed_.last + 1 - size, size}; }
  [[nodiscard]] std::string_view last_string() const { return {feed_.quote, feed_.last + 1}; }

  [[nodiscard]] Span span_of(std::string_view token) const {
    const auto from = static_cast<std::uint32_t>(token.data() - json_.data());
    return {.from = from, .to = from + static_cast<std::uint32_t>(token.size())};
  }

  /// `text` is what the parser saw. Every escape is longer than what it stands for.
  std::string_view keep(const std::string& text) {
    const std::string_view inside{feed_.quote + 1, feed_.last};
    if (feed_.is_skimmed ? !feed_.has_escapes : text.size() == inside.size()) return inside;
    return tree_.unescaped_.emplace_front(feed_.is_skimmed ? without_escapes(inside) : text);
  }

  bool add(Kind kind, std::string_view token) {
    if (tree_.nodes_.size() == tree_.nodes_.capacity() && !grow(token)) return false;
    if (!open_.empty()) ++tree_.nodes_[open_.back()].children_;
    Node& node = tree_.nodes_.emplace_back();
    node.kind_ = kind;
    node.source_ = token;
    node.span_ = span_of(token);
    node.key_ = std::exchange(key_, {});
    node.key_span_ = std::exchange(key_span_, {});
    accepted_ = node.span_.to;
    return true;
  }

  bool add_number(double value) {
    const char* from = json_.data() + accepted_;
    while (*from != '-' && !is_digit(*from)) ++from;
    // The parser has looked one byte past the number, unless the text ends with it. It takes 007 for three numbers.
    const std::string_view seen{from, feed_.last + 1};
    if (seen.size() == (*from == '-' ? 3 : 2) && seen.end()[-2] == '0' && is_digit(seen.back())) {
      return fail(first_token({from, feed_.end}), "A JSON number cannot start with a zero. For an id, use a string.");
    }
    if (!add(Kind::number, is_digit(seen.back()) ? seen : seen.substr(0, seen.size() - 1))) return false;
    tree_.nodes_.back().number_ = value;
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == kMaxNesting) {
      fail(last_bytes(1), say("Arrays and objects nest more than {} deep here.", kMaxNesting));
      error_.too_deep = true;
      return false;
    }
    if (!add(kind, last_bytes(1))) return false;
    open_.push_back(tree_.nodes_.size() - 1);
    return true;
  }

  bool close() {
    Node& node = tree_.nodes_[open_.back()];
    node.source_ = {&node.source_.front(), feed_.last + 1};
    node.span_ = span_of(node.source_);
    node.descendants_ = static_cast<std::uint32_t>(tree_.nodes_.size() - 1 - open_.back());
    accepted_ = node.span_.to;
    open_.pop_back();
    return true;
  }

  /// Aims at the final size by the density so far, since moving the nodes costs as much as making them.
  bool grow(std::string_view token) {
    const std::size_t size = tree_.nodes_.size();
    if (size >= kMaxValues) {
      fail(token, say("The text holds more than {} values, which is more than flowquota reads.", kMaxValues));
      error_.too_large = true;
      return false;
    }
    const double expected_growth = 1.25 * static_cast<double>(json_.size()) / span_of(token).to;
    // A small value may be one of many in the text, so only a large one is trusted to go on as it began.
    const auto factor = static_cast<std::size_t>(std::clamp(expected_growth, 2.0, size < 100'000 ? 8.0 : 64.0));
    tree_.nodes_.reserve(std::clamp<std::size_t>(size * factor, 4, kMaxValues));
    return true;
  }

  bool expected(std::string_view what, std::string_view rest) {
    if (rest.empty()) {
      const std::string_view text = trim(json_);
      return fail(trim(text.substr(text.rfind('\n') + 1)),
                  say("The JSON ends where {} should follow: it is cut off, or a closing bracket is missing.", what));
    }
    const std::string_view token = first_token(rest);
    return fail(token, say("JSON needs {} here, not {}.", what, token == "\"" ? "a string" : in_quotes(token)));
  }

  /// `rest` starts with the string, and the parser stopped at its fault.
  bool bad_string(std::string_view rest) {
    const std::string_view good{&rest.front(), feed_.last};
    if (*feed_.last == '\n' || *feed_.last == '\r') {
      return fail(good, "This string has a raw line break in it, or no closing quote. Write a line break as \\n.");
    }
    if (static_cast<unsigned char>(*feed_.last) < ' ') {
      return fail(last_bytes(1), "A JSON string cannot hold a raw tab or control character. Write a tab as \\t.");
    }
    if (feed_.is_in_string && feed_.next == feed_.end)
      return fail(rest, "The text ends inside this string: it is cut off.");
    const std::size_t backslash = good.rfind('\\');
    if (backslash == std::string_view::npos) return fail(good, "This string is not valid UTF-8.");
    return fail(rest.substr(backslash, 1 + first_token(rest.substr(backslash + 1, 5)).size()),
                "This escape is not one of JSON's, or is half of a surrogate pair. Write a backslash as two.");
  }

  bool fail(std::string_view text, std::string message) {
    error_ = {.span = span_of(text), .message = std::move(message)};
    return false;
  }

  std::string_view json_;
  Feed feed_;
  std::uint32_t accepted_ = 0;  // where the last good token ends
  Tree tree_;
  std::vector<std::size_t> open_;
  std::string_view key_;
  Span key_span_;
  SyntaxError error_;
};

std::expected<Tree, SyntaxError> read_json(std::string_view json) { return TreeBuilder{json}.build(false); }

std::expected<Tree, SyntaxError> read_first_json(std::string_view json) { return TreeBuilder{json}.build(true); }

}  // namespace flowquota::document
