#include "base/json_writer.hpp"

#include <limits>

#include <catch2/catch_test_macros.hpp>

namespace flowquota::test {

TEST_CASE("the writer separates values, leaves out what is unset and writes unbounded as null") {
  JsonWriter json;
  json.begin_object().field("whole", 3.0).field("part", 0.1).field_if_set("none", "");
  json.key("list").begin_array().value(std::numeric_limits<double>::infinity()).begin_array().end_array().value(true);
  CHECK(json.end_array().end_object().take() == R"({"whole":3,"part":0.1,"list":[null,[],true]})");
}

TEST_CASE("only quotes, backslashes and control characters are escaped") {
  CHECK(JsonWriter{}.value(std::string_view{"\"\\/é\n\x1F\0", 8}).take() == R"("\"\\/é\n\u001f\u0000")");
}

TEST_CASE("a byte that needs an escape is found at every place, and no other is") {
  for (int byte = 0; byte < 256; ++byte) {
    for (std::size_t at = 0; at < 18; ++at) {
      std::string text = "é !#[]~é !#[]~abcd";
      text[at] = static_cast<char>(byte);
      REQUIRE(unescaped_size(text) == (byte < ' ' || byte == '"' || byte == '\\' ? at : text.size()));
    }
  }
}

}  // namespace flowquota::test
