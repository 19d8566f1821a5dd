#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/load/headroom.hpp"

// What happens when executions of one load start at once, with nothing else in the account, found by trying it.
namespace flowquota::analysis {

/// A bound, and the quota that sets it.
struct Bound {
  double value = kUnbounded;
  std::optional<QuotaId> quota;
  bool is_exact = true;  // else more may fit, but trying that is too much work
  std::string title;     // with the function, table or task list
};

struct Trial {
  const ScopedQuota* obstacle = nullptr;  // that refused something, or whose delay made an execution fail
  const Cause* failure = nullptr;         // unless by design, or by the luck of a duration alone
};

/// One execution by itself, which shows nothing when it is too much work to keep up with typing.
struct Alone {
  Trial trial;
  std::vector<Headroom> headroom;
  double copies_in_step = 0;  // the most that no quota would refuse, if each did just what this one does
};

Alone try_one_execution(Account& account, std::size_t load);

/// Of the first load: the most with nothing refused and none failing.
Bound largest_burst(Account& account, const Alone& alone);

/// Nothing when trying it is too much work.
std::optional<bool> gets_through(Account& account, double count);

/// What a burst needs of a quota that is too small for it.
struct BurstNeed {
  const Headroom* row;
  double size = 0;   // of a bucket
  double value = 0;  // its refill rate, or a count
};

std::vector<BurstNeed> needs_of_burst(Account& account, std::span<const Headroom> headroom, double count);

}  // namespace flowquota::analysis
