#include "sim/timer_wheel.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include "base/random.hpp"

namespace flowquota::sim {
namespace {

Timer& pop(TimerWheel& wheel, Micros& now) {
  for (;;) {
    if (Timer* timer = wheel.pop(now, wheel.window_end())) return *timer;
    wheel.next_window();
    for (auto batch = wheel.take_batch(); !batch.empty(); batch = wheel.take_batch()) {
      for (const Alarm& alarm : batch) wheel.add_near(alarm);
    }
  }
}

}  // namespace

TEST_CASE("timers come back in order of time and then of arrival, from microseconds to decades apart") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const auto wheel = std::make_unique<TimerWheel>();
    std::vector<Timer> timers(3'000);
    std::vector<std::pair<Micros, const Timer*>> added;
    std::vector<std::pair<Micros, const Timer*>> popped;
    Micros now = 0;
    while (popped.size() < timers.size()) {
      if (added.size() < timers.size() && (added.size() == popped.size() || random.below(3) != 0)) {
        const Micros due = now + (random.below(4) << random.below(48));
        wheel->add(timers[added.size()], due);
        added.emplace_back(due, &timers[added.size()]);
      } else {
        const Timer& timer = pop(*wheel, now);
        popped.emplace_back(now, &timer);
      }
    }
    std::ranges::sort(added);
    CHECK(popped == added);
  }
}

}  // namespace flowquota::sim
