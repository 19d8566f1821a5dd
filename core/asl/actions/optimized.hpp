#pragma once

#include <span>
#include <string_view>

#include "asl/actions/service_model.hpp"

// The optimized integrations. AWS's guide gives the patterns of each service, in "Integrating optimized services", and
// the cdk-preflight project measured that the others are refused. Where the guide does not say, or not for today's
// actions, which action has which pattern, a row is only what is known to work.
namespace flowquota::asl {

/// Some actions of one service that have the same patterns. Lists are words with spaces between them.
struct OptimizedActions {
  std::string_view service;
  std::string_view actions;
  std::string_view patterns;  // besides request and response
  /// The service whose model gives their parameters. Empty when `own_parameters` does.
  std::string_view model;
  std::string_view action_in_model;  // where it has another name there
  std::string_view not_with_sync;    // parameters that Step Functions sets itself in order to wait
};

std::span<const OptimizedActions> all_optimized_actions();

/// Null when the service has no such optimized action.
const OptimizedActions* find_optimized(std::string_view service, std::string_view action);

/// AWS keeps adding optimized actions to these services, so one that is not listed may exist.
inline constexpr std::string_view kGrowingServices =
    "bedrock bedrock-agentcore codebuild eks elasticmapreduce emr-containers emr-serverless sagemaker";

/// The patterns that an action of this service may have, although its row lacks them or it has no row.
std::string_view unconfirmed_patterns(std::string_view service);

/// The parameters that differ from those of the service's own API. Each action's label is "service:action".
const ServiceModel& own_parameters();

}  // namespace flowquota::asl
