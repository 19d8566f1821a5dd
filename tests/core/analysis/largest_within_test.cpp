#include <cmath>

#include <catch2/catch_test_macros.hpp>

#include "analysis/footprint/ceilings.hpp"

namespace flowquota::test {

TEST_CASE("the search for a ceiling is exact, and short, on lines, stairs and curves") {
  constexpr double kMost = 1e12;
  const auto search = [&](double limit, int most_tries, const auto& amount_at) {
    int tries = 0;
    const double found = analysis::largest_within(limit, kMost, [&](double value) {
      ++tries;
      return amount_at(value);
    });
    CAPTURE(limit, found);
    CHECK(amount_at(found) <= limit);
    CHECK(amount_at(found + 1) > limit);
    CHECK(tries <= most_tries);
  };
  for (const double limit : {300.0, 25'000.0, 262'144.0, 31'536'000.0}) {
    search(limit, 4, [](double count) { return 11 + (7 * count); });
    search(limit, 20, [](double count) { return 3 * std::ceil(count / 40); });
    search(limit, 100, [](double count) { return count * count; });
  }
}

}  // namespace flowquota::test
