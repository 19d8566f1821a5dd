#include "document/json_reader.hpp"

#include <catch2/catch_test_macros.hpp>
#include <nlohmann/json.hpp>

#include "base/random.hpp"
#include "support/calls.hpp"

namespace flowquota::document {
namespace {

std::string_view at(std::string_view text, Span span) { return text.substr(span.from, span.to - span.from); }

constexpr std::string_view kSample = R"({ "a" : [1, -0.5e2 ,0,true,null,false, "", "plain and longer than eight"],
    "b\n": {"é": "\u00e9\ud83d\ude00\\", "c":{}},"a":[ ] ,"z":10})";
constexpr std::string_view kEscapes = R"(["{\"id\": \"\\\"\/\b\f\n\r\t\"}", "né\"e à 😀 and then some more\\", "\\u"])";

}  // namespace

TEST_CASE("every value and key knows its own text") {
  const auto tree = read_json(kSample);
  REQUIRE(tree);
  const Node& root = tree->root();
  std::string sources;
  for (const Node& element : root["a"]) sources += std::string{at(kSample, element.span())} + "|";
  CHECK(sources == R"(1|-0.5e2|0|true|null|false|""|"plain and longer than eight"|)");
  CHECK(root["b\n"]["é"].text() == "é😀\\");
  CHECK(at(kSample, root["b\n"].key_span()) == R"("b\n")");
  CHECK(root["b\n"]["c"].source() == "{}");
  CHECK(root["z"].number() == 10);
  CHECK(root.size() == 4);
}

TEST_CASE("hiding bytes from the parser never changes its verdict or its values") {
  constexpr std::string_view kBytes = "\"\\{}[],: \n\t0-e.u\xC3x";
  Random random{7};
  int accepted = 0;
  for (int round = 0; round < 6000; ++round) {
    std::string text{round % 2 == 0 ? kSample : kEscapes};
    const auto index = static_cast<std::size_t>(random.below(std::ssize(text)));
    const char byte = kBytes[static_cast<std::size_t>(random.below(std::ssize(kBytes)))];
    text.replace(index, static_cast<std::size_t>(random.below(3)), static_cast<std::size_t>(random.below(2)), byte);
    CAPTURE(text);
    const auto tree = read_json(text);
    REQUIRE(tree.has_value() == nlohmann::json::accept(text));
    if (tree) {
      ++accepted;
      REQUIRE(nlohmann::json::parse(compact_json(tree->root())) == nlohmann::json::parse(text));
    } else {
      REQUIRE(tree.error().span.from <= tree.error().span.to);
      REQUIRE(tree.error().span.to <= text.size());
    }
  }
  CHECK(accepted > 300);
}

TEST_CASE("a syntax error says what was needed, and where") {
  struct Fault {
    std::string_view json, words, place;
  };
  for (const auto& [json, words, place] : {
           Fault{R"({"a": 1 "b": 2})", "a comma or }", "\""},
           Fault{R"([1, 2})", "a comma or ]", "}"},
           Fault{R"({"a" 1})", "a colon", "1"},
           Fault{R"({"a": nope})", "a value", "nope"},
           Fault{R"({"a": 007})", "start with a zero", "007"},
           Fault{"{\"a\": \"one\ntwo\"}", "raw line break", "\"one"},
           Fault{"{\"a\": \"one\ttwo\"}", "raw tab", "\t"},
           Fault{R"({"a": "C:\d\e"})", "escape", "\\d"},
           Fault{R"({"a": "half)", "cut off", "\"half"},
           Fault{"{\n  \"a\": [1\n", "cut off", "\"a\": [1"},
           Fault{"{} x", "nothing more", "x"},
           Fault{"", "cut off", ""},
       }) {
    CAPTURE(json);
    const auto tree = read_json(json);
    REQUIRE_FALSE(tree);
    CHECK(tree.error().message.contains(words));
    CHECK(at(json, tree.error().span) == place);
  }
}

TEST_CASE("nesting may reach its limit and no further") {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  CHECK(read_json(nested(kMaxNesting)));
  CHECK(read_json(nested(kMaxNesting + 1)).error().too_deep);
}

}  // namespace flowquota::document
