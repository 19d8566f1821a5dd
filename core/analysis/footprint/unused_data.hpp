#pragma once

#include "analysis/flow/flow.hpp"

// Whether data can be dropped without a later state missing it. In doubt, it cannot.
namespace flowquota::analysis {

/// Whether a state, or one inside it, has this text in any field, even a comment.
bool mentions(const asl::State& state, std::string_view text);

/// No state names a member of this Task's envelope other than the payload's.
bool is_envelope_unused(const Flow& flow, StepId task);

/// No later state reads the result of this Task, Map or Parallel, or hands it to a function or a service.
bool is_result_unused(const Flow& flow, StepId step);

/// The result goes into its output or into a variable, in whole or in part.
bool keeps_its_result(const asl::State& state);

}  // namespace flowquota::analysis
