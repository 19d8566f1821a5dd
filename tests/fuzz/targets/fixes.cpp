// The one answer on a text, under quotas so small that most workflows need a fix, and the edits of those fixes.
#include "support/checked_calls.hpp"
#include "support/target.hpp"

namespace flowquota::fuzz {

void try_input(std::string_view input) {
  call_and_mend(input, R"("compare":true,"scope":"execution","inputBytes":20,"targetSeconds":86400,
    "quotas":{"sfn.historyEvents":{"limit":90},"sfn.payloadBytes":{"limit":2000}})");
}

}  // namespace flowquota::fuzz
