#include "base/number_text.hpp"

#include <random>
#include <string>

#include <catch2/catch_test_macros.hpp>

namespace flowquota::test {

TEST_CASE("a number is written with the fewest digits") {
  CHECK(number_text(-3) == "-3");
  CHECK(number_text(0.004) == "0.004");
  CHECK(number_text(-12.5) == "-12.5");
  CHECK(number_text(0.000101) == "0.000101");
  CHECK(number_text(0.00001) == "1e-05");
  CHECK(number_text(0.1 + 0.2) == "0.30000000000000004");
}

TEST_CASE("every number reads back as itself") {
  std::seed_seq seed{7};
  std::mt19937_64 random{seed};
  for (int round = 0; round < 5000; ++round) {
    auto value = static_cast<double>(random() >> (random() % 64));
    for (auto decimals = random() % 10; decimals > 0; --decimals) value /= 10;
    REQUIRE(std::stod(number_text(value)) == value);
    REQUIRE(std::stod(number_text(-value)) == -value);
  }
}

}  // namespace flowquota::test
