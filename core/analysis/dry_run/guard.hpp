#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "analysis/dry_run/value.hpp"
#include "base/findings.hpp"
#include "catalogue/quota_id.hpp"

namespace flowquota::dry_run {

/// The dry run's own limits. A unit of work is some tens of nanoseconds.
inline constexpr std::int64_t kWorkBudget = 60'000'000;
inline constexpr std::int64_t kMemoryBudget = 256 << 20;
inline constexpr std::int64_t kLongestText = 32 << 20;

/// Why the dry run could not follow an execution to its end.
enum class Stop : std::uint8_t { none, unreadable, missing_sample, placeholder, budget, no_evaluator };

/// What a fault ends.
enum class Reach : std::uint8_t {
  attempt,    // Retry and Catch apply
  execution,  // nothing handles it
  dry_run,
  turn,  // only until a JSONata answer arrives
};

/// The points in a state where data is measured.
enum class Stage : std::uint8_t { input, parameters, result, output, item, variable, assign, all_variables };

/// Data, with the limit that it was held against.
struct Measurement {
  asl::StateId state = asl::kNoState;
  Stage stage = Stage::input;
  QuotaId quota{};
  std::int64_t bytes = 0;
  std::int64_t limit = 0;
  Value value;
};

struct Fault {
  Reach reach = Reach::attempt;
  Stop stop = Stop::none;
  Value error;
  Value cause;
  asl::StateId state = asl::kNoState;
  asl::StateId stand_in = asl::kNoState;    // whose sample would have let the run go on
  asl::StateId underlying = asl::kNoState;  // where the child execution failed that led to this
  Value underlying_error;
  const Node* field = nullptr;
  std::optional<QuotaId> quota;
  Measurement overflow;
  std::optional<Excess> excess;  // over a limit of the called service
  bool is_intended = false;      // a Fail state or a sample asked for it
  bool is_evaluation = false;    // the history shows EvaluationFailed
  bool is_timeout = false;       // of an attempt or of an execution
  bool missed_heartbeat = false;

  [[nodiscard]] bool times_out_execution() const { return is_timeout && reach == Reach::execution; }
};

/// The failure of a child execution, as the state that started it meets it.
Fault passed_up(const Fault& fault, std::string_view error, std::string_view cause);

/// Holds the first fault of the current step, and the budget. After a fault, evaluation goes on harmlessly with missing
/// values, so callers check `ok` only before they change the run.
class Guard {
 public:
  explicit Guard(std::int64_t work_budget) : work_budget_{work_budget} {}

  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] bool is_paused() const { return !ok_ && fault_.reach == Reach::turn; }
  [[nodiscard]] bool is_stopped_by(Stop reason) const { return !ok_ && fault_.stop == reason; }

  /// Names what later faults are about.
  void at_state(asl::StateId state);
  void at_field(const Node* field) { field_ = field; }

  /// Each gives the new fault to fill in further, which is dropped if the step had one already.
  Fault& raise(Fault fault);
  Fault& fail(std::string_view error, std::string_view cause);
  Fault& stop(Stop reason, std::string_view explanation = {});
  template <typename... Words>
  Fault& runtime_error(std::string_view pattern, const Words&... words) {
    return fail(asl::kRuntimeError, say(pattern, words...));
  }
  Fault take();

  /// Stops the run if `value` is a stand-in, and notes that the run rests on a guess if it came from one.
  bool may_inspect(const Value& value);
  void note_guess(Provenance provenance);
  /// The first state whose stand-in may have steered the run.
  [[nodiscard]] asl::StateId guess() const { return guess_; }

  bool spend(std::int64_t work);
  [[nodiscard]] std::int64_t work() const { return work_; }
  /// Whether text of this size may be built.
  bool may_write(std::int64_t bytes);
  bool spend_on_text(std::int64_t bytes) { return may_write(bytes) && spend(1 + (bytes / 32)); }
  /// Values belong to the thread, and runs take turns on it; so each turn counts its own growth.
  void begin_turn() { memory_elsewhere_ = Value::memory_held() - memory_; }
  void end_turn() { memory_ = Value::memory_held() - memory_elsewhere_; }

 private:
  bool ok_ = true;
  Fault fault_;
  Fault dropped_;
  asl::StateId state_ = asl::kNoState;
  asl::StateId guess_ = asl::kNoState;
  const Node* field_ = nullptr;
  std::int64_t work_budget_;
  std::int64_t work_ = 0;
  std::int64_t memory_ = 0;
  std::int64_t memory_elsewhere_ = 0;
};

}  // namespace flowquota::dry_run
