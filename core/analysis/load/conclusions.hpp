#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/load/account.hpp"
#include "base/verdict.hpp"

// The findings of a simulation or of a capacity, with all that they inherit, and the verdict that those give.
namespace flowquota::analysis {

/// The verdict, with the way in which load brings it about.
enum class LoadOutcome : std::uint8_t { fits, unsure, delayed, throttled, fails, refused };

std::string_view name_of(LoadOutcome outcome);

struct Origin {
  std::optional<std::size_t> load;         // none for what all loads share
  LoadOutcome harm = LoadOutcome::unsure;  // that the finding is about, if it is certain
  sim::Micros when = 0;
  bool is_inherited = false;
};

struct Conclusions {
  Findings findings;
  std::vector<Origin> origins;  // by finding
  Headline headline;
  LoadOutcome outcome = LoadOutcome::fits;
  std::string summary;   // about the load alone
  std::string sentence;  // the summary, and what else decides the verdict
};

/// Collects what an analysis finds out about load itself.
class LoadFindings {
 public:
  /// The result is valid until the next call.
  Finding& add(const Rule& rule, Origin origin, std::string_view message);
  /// Whether any load is slowed, throttled or worse.
  [[nodiscard]] bool shows_harm() const;

  /// The gravest harm leads, and among equals the earliest. `summary` is said where there is none.
  [[nodiscard]] Conclusions conclude(const Account& account, std::string summary) const;

 private:
  Findings findings_;
  std::vector<Origin> origins_;
};

inline constexpr std::string_view kNominalCaveat =
    "These are AWS's nominal buckets. A real one was recorded letting about twice its size through and then staying "
    "shut for longer, and new accounts start with lower quotas.";

/// "86%". Never "0%" or "100%" unless that is exact.
std::string percent(double part, double whole);

/// "at once", "after 2.8 s".
std::string after(sim::Micros time);

/// "250 starts a second", "6 calls an hour": three significant digits, and never more than the truth.
std::string rate_in_words(double per_second, std::string_view noun);

/// "call" or "start".
std::string_view offer_of(const Workload& workload);

/// A sentence, with a space before it, on a value that the account may have more of. Empty for any other.
std::string doubt_about(catalogue::Basis basis);

}  // namespace flowquota::analysis
