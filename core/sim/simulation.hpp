#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "sim/meters.hpp"
#include "sim/pool.hpp"
#include "sim/scenario.hpp"
#include "sim/strands.hpp"
#include "sim/timer_wheel.hpp"

namespace flowquota::sim {

/// Draws how long ops last. The high bits of a congruential generator (Knuth's) are random enough for that, at a third
/// of the cost of `Random`.
struct Lengths {
  Micros draw(const Op& op) {
    constexpr unsigned kBits = 18;
    state = (state * 6'364'136'223'846'793'005U) + 1;
    return op.least + static_cast<Micros>(((state >> (64 - kBits)) * static_cast<std::uint64_t>(op.spread)) >> kBits);
  }

  std::uint64_t state;
};

/// A retry counts as this many ops, because it is always sorted, and its strand has long left the cache.
inline constexpr std::int64_t kOpsPerRetry = 3;

/// One run of a scenario. simulation.cpp has the loop and the strands, batches.cpp the short way for plain steps,
/// offers.cpp the arrivals and their clients, quota_ops.cpp the ops that draw on buckets and limits, decider_ops.cpp
/// those of deciders, and errors.cpp what follows a refusal or a timeout.
class Simulation {
 public:
  /// The scenario outlives this object. With a `first_period` of `kAges` there are no series to speak of.
  explicit Simulation(const Scenario& scenario, Micros first_period = Series::kFirstPeriod);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Runs about this many ops, so that the caller can report progress or give up. False once all work has ended.
  bool advance(std::int64_t ops);

  [[nodiscard]] std::int64_t ops_run() const { return ops_run_; }
  /// Of calls, starts and states.
  [[nodiscard]] std::int64_t retries() const { return retries_; }
  [[nodiscard]] std::size_t most_strands() const { return strands_.made() + executions_.made() + deciders_.made(); }
  [[nodiscard]] Micros now() const { return now_; }
  /// Their totals are up to date; their series, peaks and lows are not.
  [[nodiscard]] const Meters& meters() const { return meters_; }
  /// Once `advance` has returned false.
  [[nodiscard]] Meters take_meters();

 private:
  /// So few cost no time that anyone would notice. After them, the short ways are taken.
  static constexpr std::int64_t kOpsInExactOrder = 30'000;

  struct Source {
    Beats beats;
    Index load;
    bool in_runs;
    std::int64_t left_in_batch = 0;
  };

  struct Client {
    RetryBudget budget;
    AdaptiveRate rate;
    Queue waiting;  // for their turn to be sent
    Micros next_send = 0;
    bool turn_is_taken = false;
  };

  struct WaitingList {
    Queue strands;
    bool alarm_is_set = false;
  };

  /// The calls and releases of one claim within a batch, which are entered in the meters together.
  struct Tab {
    enum class State : std::uint8_t { unused, open, denied };

    State state = State::unused;
    std::int32_t calls = 0;
    std::int32_t releases = 0;
  };

  void open_window();
  std::span<Alarm> run_batch(std::span<Alarm> batch, Micros window);
  void end_or_sort_left_over();
  bool charge(const Alarm& alarm, Micros window, Micros first_deadline);
  [[nodiscard]] bool has_to_spare(Draw places) const;
  bool open_tab(Index claim, Micros window);
  void settle_tabs(Micros window);

  // Each function that performs an op returns whether the strand goes on at once.
  void resume(Strand& strand);
  bool perform(Strand& strand, const Op& op);
  bool step(Strand& strand, const Op& op);
  bool sleep(Strand& strand, Micros until, std::int32_t jump);
  bool retry_after(Strand& strand, Micros pause);
  bool spawn(Strand& parent, const Op& op);
  bool launch(Strand& parent, const Op& op);
  void renew(Execution& execution);
  Strand& new_strand(const Op& op, Execution& execution, Strand* parent);
  Execution& new_execution(Index kind);
  void begin(Execution& execution);
  void note_history(const Execution& execution);
  void close(Execution& execution, Micros ended_at);
  void retire(Strand& strand);

  bool raise(Strand& strand, Index error);
  bool handle(Strand& strand, Error error);
  bool fail(Execution& execution, Error error);
  bool is_contained(Execution& failed, Error error);
  void note_incident(const Execution& execution, Fate fate, Error error, Micros time);
  void abandon(Strand& strand);

  void add_sources();
  void set_alarm(const Op& op, Index subject, Micros due);
  void arrive(Strand& alarm);
  void arrive_in_run(Source& source);
  void offer(Index load);
  bool start(Execution& execution);
  bool wait_for_turn(Execution& execution, Client& client);
  void pass_turn(Client& client);
  void end_offer(const Execution& execution, Micros ended_at, Micros earliest_replacement);

  bool take_tokens(Index first, Index second, Decider* owner);
  Index take_tokens(const Claim& claim);
  [[nodiscard]] bool has_room(Draw place) const;
  bool may_grow(Draw place);
  bool take_place(Index limit);
  Index take_places(const Claim& claim);
  void occupy(Draw place);
  void give_back(Index claim);
  void give_back(Draw place);
  void admit_waiting(Index limit);
  void wait_for_place(Strand& strand, Index limit);
  bool work(Strand& strand, const Op& op);
  bool pulse(Strand& strand, const Op& op);
  bool call(Strand& strand, const Op& op);
  bool insist(Strand& strand, const Op& op);
  bool hold(Strand& strand, const Op& op);
  void release(Strand& strand, const Op& op);
  void expire_waiting(Index limit);
  bool decide(Strand& strand);
  bool decision(Strand& strand, const Op& op);
  bool poll(Strand& strand, const Op& op);
  void wake_all(Queue& queue);

  /// Until then, a strand need not look at its execution to know that it may go on.
  [[nodiscard]] Micros first_deadline() const { return winding_down_ > 0 ? Execution::kFailed : earliest_deadline_; }
  [[nodiscard]] const Kind& kind_of(const Execution& execution) const { return at(scenario_.kinds, execution.kind); }

  const Scenario& scenario_;
  Micros now_ = 0;
  Micros earliest_deadline_ = kAges;  // that any execution was given
  std::int64_t winding_down_ = 0;     // executions that have failed, and whose strands have not all stopped
  std::int64_t ops_run_ = 0;
  std::int64_t retries_ = 0;
  std::int64_t unfinished_ = 0;  // open offers and detached executions, and sources that will make more
  bool has_settled_ = false;     // a tab, in this window
  Random random_;
  Lengths lengths_;
  Meters meters_;
  std::unique_ptr<TimerWheel> wheel_ = std::make_unique<TimerWheel>();
  Pool<Strand> strands_;
  Pool<Execution> executions_;
  Pool<Decider> deciders_;
  Execution clock_;                 // owns the simulator's own alarms, and never ends
  Strand* next_arrival_ = nullptr;  // one that is due within the present window waits here, which is quicker
  Micros next_arrival_at_ = kEndOfTime;
  std::vector<Source> sources_;
  std::vector<std::vector<Client>> clients_;  // by load; none where nothing is retried
  std::vector<WaitingList> waiting_lists_;    // by limit
  std::vector<Tab> tabs_;                     // by claim
  std::vector<Index> claims_in_batch_;
  std::array<Alarm, 4 * TimerWheel::kBatch> left_over_;  // by batches, as they could not take a step
  std::size_t count_left_over_ = 0;
};

}  // namespace flowquota::sim
