// What a Task's Resource names: a service, one of its actions, and a pattern that the action has.
#include <algorithm>
#include <utility>

#include "asl/actions/optimized.hpp"
#include "asl/rules/review.hpp"

namespace flowquota::asl::rules {
namespace {

const Rule kInvalidResource{{.id = "invalid-resource",
                             .level = Level::refused,
                             .aws_code = kSchemaFailed,
                             .summary = "A Resource is not an ARN that Step Functions can call, or names a service, an "
                                        "action or a pattern that does not exist."}};
const Rule kUnknownIntegration{
    {.id = "unknown-integration",
     .level = Level::risk,
     .summary = "A Resource names a service, an action or a pattern that this release does not know."}};
const Rule kUnsupported{{.id = "unsupported-sdk-action",
                         .level = Level::risk,
                         .summary = "AWS's guide lists this action as one that an aws-sdk Task cannot call."}};
const Rule kUnchecked{
    {.id = "sdk-call-not-checked",
     .level = Level::note,
     .summary = "A Task was not checked, because its action is a placeholder or its service's model is not available.",
     .unchecked = true}};

// From the guide's "Unsupported API actions for supported services".
constexpr std::string_view kUnsupportedActions =
    "comprehendmedical:detectEntities efs:createTags emr:describeJobFlows kinesis:subscribeToShard lambda:invokeAsync "
    "lexruntimev2:startConversation mediapackage:rotateChannelCredentials rdsdata:executeSql s3:selectObjectContent "
    "shield:deleteSubscription";

/// Each is a name that the service has elsewhere, then that of its optimized integration.
constexpr std::string_view kOtherOptimizedNames =
    "sfn>states stepfunctions>states eventbridge>events emr>elasticmapreduce";

class ResourceCheck {
 public:
  ResourceCheck(Review& review, const State& task, Host& host)
      : review_{review}, call_{task.integration}, resource_{task.task.resource.node()}, host_{host} {}

  void run() {
    const bool is_lambda = call_.kind == ResourceKind::lambda_function;
    if (call_.kind == ResourceKind::unknown || (is_lambda && !resource_.text().contains(":function:"))) report_no_arn();
    if (call_.kind != ResourceKind::optimized && call_.kind != ResourceKind::aws_sdk) return;
    if (call_.service == "stateMachine") {
      report(kInvalidResource, "A Task cannot call a state machine by its ARN.")
          .advise("Use arn:aws:states:::states:startExecution, and give this ARN as StateMachineArn.");
    } else if (!is_literal(call_.service) || !is_literal(call_.action)) {
      report(kUnchecked, "This Task's parameters were not checked, because a placeholder hides its action.")
          .advise("Write the service and the action out.");
    } else if (call_.kind == ResourceKind::optimized) {
      check_optimized();
    } else {
      check_sdk();
    }
  }

 private:
  template <typename... Words>
  Finding& report(const Rule& rule, std::string_view pattern, const Words&... words) {
    return review_.report(rule, resource_.span(), pattern, words...);
  }

  void report_no_arn() {
    if (resource_.has_placeholder()) return;
    report(kInvalidResource, "{} is not an ARN that a Task can call.", in_quotes(resource_.text()))
        .advise(
            "Give the ARN of a Lambda function or an activity, or an integration such as "
            "arn:aws:states:::sns:publish.");
  }

  /// What follows the action, such as ".sync".
  [[nodiscard]] std::string_view suffix() const {
    const std::string_view text = resource_.text();
    return text.substr(static_cast<std::size_t>(call_.action.data() - text.data()) + call_.action.size());
  }

  /// False when AWS refuses it.
  bool check_pattern(std::string_view patterns) {
    if (suffix().empty() || !is_literal(suffix()) || is_among(suffix(), patterns)) return true;
    advise_spelling(
        report(kInvalidResource, "{}{}:{} has no {} pattern.", call_.kind == ResourceKind::aws_sdk ? "aws-sdk:" : "",
               call_.service, call_.action, in_quotes(suffix())),
        closest_word(patterns, suffix()), resource_,
        patterns.empty() ? "Remove it." : say("Remove it, or use {}.", either_of(patterns)));
    return false;
  }

  void check_optimized() {
    const OptimizedActions* row = find_optimized(call_.service, call_.action);
    if (row == nullptr) return report_unknown_optimized();
    if (!suffix().empty() && !is_among(suffix(), row->patterns) &&
        is_among(suffix(), unconfirmed_patterns(call_.service))) {
      report(kUnknownIntegration, "AWS may refuse this Task, because {}:{} is not known to have the {} pattern.",
             call_.service, call_.action, in_quotes(suffix()))
          .advise("Look the pattern up on the service's page in AWS's guide.");
    } else {
      check_pattern(row->patterns);
    }
    if (!row->model.empty() && review_.models.borrow(row->model, host_) == nullptr) note_unchecked();
  }

  void report_unknown_optimized() {
    std::string actions;
    for (const OptimizedActions& row : all_optimized_actions()) {
      if (row.service == call_.service) actions.append(row.actions).append(" ");
    }
    if (actions.empty()) return report_unknown_optimized_service();
    const Suggestion suggestion = closest_word(actions, call_.action);
    const bool may_be_new = is_among(call_.service, kGrowingServices) && !suggestion.is_plain_slip();
    if (may_be_new && !check_pattern(unconfirmed_patterns(call_.service))) return;
    Finding& finding = report_unknown_action(may_be_new, say("the optimized {} integration", call_.service));
    advise_spelling(finding, suggestion, resource_, say("Use {}.", either_of(actions)));
    offer_sdk_call(finding);
  }

  [[nodiscard]] bool has_action(std::string_view sdk_service) {
    const ServiceModel* model = review_.models.borrow(sdk_service, host_);
    return model != nullptr && model->has(call_.action);
  }

  /// `service` is all that is to stand between "states:::" or "aws-sdk:" and the action.
  void advise_service(Finding& finding, std::string_view service) {
    const std::string corrected =
        say("{}{}:{}{}", document::up_to(resource_.text(), call_.service), service, call_.action, suffix());
    finding.advise("Write {}.", corrected);
    if (!resource_.has_placeholder()) finding.suggest(resource_.span(), corrected);
  }

  void offer_sdk_call(Finding& finding) {
    if (call_.pattern != Pattern::sync && has_action(call_.service)) {
      advise_service(finding, say("aws-sdk:{}", call_.service));
    }
  }

  Finding& report_unknown_action(bool may_be_new, std::string_view owner) {
    const std::string action = in_quotes(call_.action);
    if (!may_be_new) return report(kInvalidResource, "{} is not an action of {}.", action, owner);
    return report(kUnknownIntegration, "AWS may refuse this Task, because {} is not a known action of {}.", action,
                  owner);
  }

  void report_unknown_optimized_service() {
    Suggestion suggestion{call_.service};
    for (const OptimizedActions& row : all_optimized_actions()) {
      if (!is_among(call_.action, row.actions)) continue;
      if (is_among(say("{}>{}", call_.service, row.service), kOtherOptimizedNames)) {
        advise_service(report_unknown_service(false, "optimized integration"), row.service);
        return;
      }
      suggestion.offer(row.service);
    }
    Finding& finding = report_unknown_service(!suggestion.is_plain_slip(), "optimized integration");
    advise_spelling(finding, suggestion, resource_, "Most services are called through arn:aws:states:::aws-sdk:.");
    offer_sdk_call(finding);
  }

  Finding& report_unknown_service(bool may_be_new, std::string_view kind) {
    const std::string service = in_quotes(call_.service);
    if (!may_be_new) return report(kInvalidResource, "There is no {} named {}.", kind, service);
    return report(kUnknownIntegration, "AWS may refuse this Task, because {} is not a known {}.", service, kind);
  }

  void check_sdk() {
    if (!check_pattern(".waitForTaskToken")) return;
    const ServiceModel* model = review_.models.borrow(call_.service, host_);
    const bool is_camel_case = document::is_lower(document::byte_at(call_.action, 0));
    if (!is_camel_case || call_.service.empty()) {
      advise_spelling(report(kInvalidResource, "An aws-sdk Resource must end in a service and a camelCase action."),
                      closest_action(model), resource_, "Write it as arn:aws:states:::aws-sdk:s3:listBuckets.");
    } else if (model == nullptr) {
      note_unchecked();
    } else if (model->actions().empty()) {
      report_unknown_sdk_service();
    } else if (!model->has(call_.action)) {
      report_unknown_sdk_action(*model);
    } else if (is_among(say("{}:{}", call_.service, call_.action), kUnsupportedActions)) {
      report(kUnsupported, "AWS's guide says that a Task cannot call {}:{}.", call_.service, call_.action)
          .advise("Call it from a Lambda function.");
    }
  }

  void report_unknown_sdk_action(const ServiceModel& model) {
    const Suggestion suggestion = closest_action(&model);
    Finding& finding = report_unknown_action(!suggestion.is_plain_slip(), call_.service);
    advise_spelling(finding, suggestion, resource_, "Look its name up in the service's API reference.");
    // Many services come in parts, such as bedrock and bedrockruntime.
    const ServiceModel* all = suggestion.is_plain_slip() ? nullptr : all_sdk_services(host_);
    if (all == nullptr) return;
    const auto part = std::ranges::find_if(
        all->actions(), [&](std::string_view name) { return name.starts_with(call_.service) && has_action(name); });
    if (part != all->actions().end()) advise_service(finding, *part);
  }

  Suggestion closest_action(const ServiceModel* model) {
    Suggestion suggestion{call_.action};
    if (model == nullptr || !review_.spelling_budget.can_afford(call_.action, model->actions().size())) {
      return suggestion;
    }
    for (const std::string_view action : model->actions()) suggestion.offer(action);
    return suggestion;
  }

  /// A service is plainly misnamed only when the one that it resembles has the action.
  void report_unknown_sdk_service() {
    const ServiceModel* all = all_sdk_services(host_);
    const bool may_search = all != nullptr && review_.spelling_budget.can_afford(call_.service, all->actions().size());
    Suggestion suggestion{call_.service};
    for (std::string_view lines = may_search ? all->text() : ""; !lines.empty();) {
      std::string_view line = document::take_line(lines);
      const std::string_view name = take_listed(line);
      if (is_other_name(line) || (name == "sfn" && call_.service == "states")) {
        advise_service(report_unknown_service(false, "aws-sdk service"), name);
        return;
      }
      Suggestion resemblance{call_.service};
      resemblance.offer(name);
      if (!resemblance.best().empty() && has_action(name)) suggestion.offer(name);
    }
    advise_spelling(report_unknown_service(!suggestion.is_plain_slip(), "aws-sdk service"), suggestion, resource_,
                    "Look it up under \"AWS SDK service integrations\" in AWS's guide.");
  }

  [[nodiscard]] bool is_other_name(std::string_view cli_name) const {
    std::string joined{cli_name};
    std::erase(joined, '-');
    return !cli_name.empty() && (call_.service == cli_name || call_.service == joined);
  }

  void note_unchecked() {
    if (std::exchange(review_.has_noted_missing_model, true)) return;
    report(kUnchecked, "Tasks such as this one were not checked, because the model of {} is not available here.",
           call_.service)
        .advise("The page loads it when it is online. The offline file and the JavaScript package have every model.");
  }

  Review& review_;
  const Integration& call_;
  const Node& resource_;
  Host& host_;
};

}  // namespace

void check_resource(Review& review, const State& task, Host& host) { ResourceCheck{review, task, host}.run(); }

}  // namespace flowquota::asl::rules
