#include "asl/task_draws.hpp"

#include <algorithm>

#include "asl/callee.hpp"
#include "asl/task_measures.hpp"
#include "base/wording.hpp"
#include "document/scanning.hpp"

namespace flowquota::asl {
namespace {

using catalogue::Basis;
using catalogue::Condition;
using catalogue::Draw;
using catalogue::Effect;
using catalogue::QuotaRecord;
using catalogue::Quotas;
using catalogue::ResourceSettings;
using catalogue::Service;
using catalogue::Use;
using document::is_among;

constexpr double kSavedCapacitySeconds = 300;  // of a provisioned table

TaskDraw draw_on(QuotaId quota, Use use, const Quotas& quotas) {
  const QuotaRecord& record = catalogue::record_of(quota);
  const auto limit = static_cast<double>(quotas.limit(quota));
  // AWS gives no bucket size for a plain rate; it is taken as one second's worth.
  return {.quota = quota,
          .use = use,
          .effect = record.effect,
          .basis = quotas.basis(quota),
          .limit = record.is_bucket() ? quotas.bucket(quota).refill_per_second : limit,
          .burst = record.is_bucket() ? static_cast<double>(quotas.bucket(quota).size) : limit};
}

bool is_ddl(std::string_view query) {
  query = document::trim_start(query);
  const std::string verb = document::in_lower_case(document::take_word(query));
  // CREATE TABLE AS SELECT counts as DML.
  if (verb == "create") return !query.contains("SELECT") && !query.contains("select");
  return is_among(verb, "alter drop msck show describe");
}

/// One Task's call to a service that has rows.
class Call {
 public:
  Call(const State& task, const catalogue::CalledService& called, const ResourceSettings* settings,
       const Quotas& quotas)
      : task_{task},
        arguments_{task.data.arguments},
        called_{called},
        settings_{settings != nullptr ? *settings : kNoSettings},
        quotas_{quotas},
        is_whole_arn_{task.integration.action.empty()},
        action_{is_whole_arn_ ? "invoke" : task.integration.action},
        resource_{find_resource()} {}

  [[nodiscard]] TaskDraws resolve() const {
    TaskDraws result{.service = std::string{record_of(called_.service).title}, .resource = resource_};
    result.work_outlasts_task =
        is_event() || (is_among(action_, called_.jobs) && task_.integration.pattern == Pattern::request_response);
    const auto names_action = [&](const Draw& row) { return is_among(action_, row.actions); };
    const bool is_named = std::ranges::any_of(called_.draws, names_action);
    result.is_known = is_named || called_.draws.back().actions == "*";
    for (const Draw& row : called_.draws) {
      if (!(is_named ? names_action(row) : row.actions == "*") || !holds(row.condition)) continue;
      if (!row.shared_by.empty() && !is_same_every_time(arguments_[row.shared_by])) continue;
      TaskDraw draw = apply(row);
      if (draw.basis != Basis::unset || draw.is_setting) result.draws.push_back(std::move(draw));
    }
    return result;
  }

 private:
  static inline const ResourceSettings kNoSettings;

  static bool is_same_every_time(const Field& field) { return field && field.known() != Known::at_run_time; }

  [[nodiscard]] std::string find_resource() const {
    if (!settings_.name.empty()) return settings_.name;
    const std::optional<Callee> callee = callee_of(task_);
    if (!callee || callee->text.empty()) return std::string{task_.name};
    return std::string{callee->is_computed ? callee->text : resource_name_in(callee->text)};
  }

  [[nodiscard]] bool is_event() const { return !is_whole_arn_ && arguments_["InvocationType"].text() == "Event"; }

  /// Standard queues take a MessageGroupId too, so it tells only where the name does not.
  [[nodiscard]] bool is_fifo() const {
    if (!settings_.name.empty()) return settings_.is_fifo;
    const bool name_is_open = resource_.contains('{') || resource_.starts_with('$');
    return resource_.ends_with(".fifo") || (name_is_open && arguments_["MessageGroupId"]);
  }

  [[nodiscard]] bool launches_on(std::string_view provider) const {
    const Field type = arguments_["LaunchType"];
    if (type) return provider == "FARGATE" && type.text() != "EC2" && type.text() != "EXTERNAL";
    return std::ranges::any_of(parameters_at(arguments_, "CapacityProviderStrategy.*.CapacityProvider"),
                               [provider](const Field& name) { return name.text() == provider; });
  }

  [[nodiscard]] std::optional<double> reservation() const {
    constexpr QuotaId kReserved = QuotaId::lambda_reserved_concurrency;
    if (const auto* own = settings_.find(kReserved); own != nullptr && own->is_known()) return own->value;
    return quotas_.is_overridden(kReserved) ? std::optional{static_cast<double>(quotas_.limit(kReserved))}
                                            : std::nullopt;
  }

  [[nodiscard]] bool holds(Condition condition) const {
    switch (condition) {
      case Condition::always:
        return true;
      case Condition::unreserved:
        return !reservation();
      case Condition::awaited:
        return !is_event();
      case Condition::on_demand:
        return !settings_.is_provisioned;
      case Condition::standard:
        return !is_fifo();
      case Condition::fifo:
        return is_fifo();
      case Condition::plain_fifo:
        return is_fifo() && !settings_.has_high_throughput;
      case Condition::high_throughput:
        return is_fifo() && settings_.has_high_throughput;
      case Condition::fargate:
        return launches_on("FARGATE") || launches_on("FARGATE_SPOT");
      case Condition::fargate_on_demand:
        return launches_on("FARGATE");
      case Condition::fargate_spot:
        return launches_on("FARGATE_SPOT") && !launches_on("FARGATE");
      case Condition::dml:
        return !is_ddl(arguments_["QueryString"].text());
      case Condition::ddl:
        return is_ddl(arguments_["QueryString"].text());
    }
    return false;
  }

  [[nodiscard]] TaskDraw apply(const Draw& row) const {
    const bool through_sdk = task_.integration.kind == ResourceKind::aws_sdk;
    const Measured measured = measure(row, arguments_, &settings_);
    TaskDraw draw = draw_on(row.quota, row.use, quotas_);
    draw.amount = measured.amount;
    draw.amount_is_guess = measured.is_guess;
    const catalogue::TaskErrors& errors =
        row.errors_on_demand != nullptr && !settings_.is_provisioned ? *row.errors_on_demand : row.errors;
    draw.error = through_sdk ? errors.sdk : errors.optimized;
    draw.row = &row;
    if (!catalogue::record_of(row.quota).is_per_account()) draw.resource = resource_;
    if (!row.shared_by.empty()) draw.resource += say(" {}", document::compact_json(arguments_[row.shared_by].node()));
    apply_settings(draw);
    if (row.use == Use::held || row.use == Use::growth) apply_queueing(draw);
    return draw;
  }

  void apply_settings(TaskDraw& draw) const {
    const QuotaRecord& record = catalogue::record_of(draw.quota);
    if (const auto* own = settings_.find(draw.quota)) {
      draw.is_setting = true;
      draw.resource = resource_;
      if (own->is_known()) {
        draw.basis = record.basis == Basis::floor ? Basis::floor : Basis::applied;
        draw.limit = own->value;
        draw.burst = own->value * (settings_.is_provisioned ? kSavedCapacitySeconds : 1);
      } else if (!quotas_.is_overridden(draw.quota)) {
        draw.basis = Basis::unset;
        draw.limit = draw.burst = 0;
      }
    } else if (!record.setting.empty() && record.raise == catalogue::Raise::no) {
      draw.is_setting = draw.basis != Basis::unset && record.basis != Basis::floor && draw.use != Use::duration;
      // Each job may have set more than the default, and no template tells.
      if (draw.quota == QuotaId::glue_job_runs && !quotas_.is_overridden(draw.quota)) draw.basis = Basis::starting;
    }
    if (const auto reserved = record.multiple ? reservation() : std::nullopt) {
      draw.resource = resource_;
      draw.is_setting = true;
      draw.limit = draw.burst = *reserved * static_cast<double>(record.multiple->factor);
    }
  }

  void apply_queueing(TaskDraw& draw) const {
    const Field queues = arguments_["JobRunQueuingEnabled"];
    if (is_event() || (queues ? queues.node().is_true() : settings_.queues_runs) ||
        arguments_["JobExecutionSettings"]["AllowDeferredExecution"].node().is_true()) {
      draw.effect = Effect::delayed;
    }
    if (!is_event()) return;
    const auto* own = settings_.find(QuotaId::lambda_event_age);
    draw.longest_wait_seconds =
        own != nullptr && own->is_known() ? own->value : static_cast<double>(quotas_.limit(QuotaId::lambda_event_age));
  }

  const State& task_;
  const Field& arguments_;
  const catalogue::CalledService& called_;
  const ResourceSettings& settings_;
  const Quotas& quotas_;
  bool is_whole_arn_;  // the Resource is the function itself, and the arguments are its payload
  std::string_view action_;
  std::string resource_;
};

/// An aws-sdk Task that calls Step Functions or SWF draws on the same bucket as any other caller.
TaskDraws draws_on_workflow_api(const Integration& integration, const Quotas& quotas) {
  const bool is_swf = integration.service == "swf";
  const Service service = is_swf ? Service::swf : Service::sfn;
  TaskDraws result{.service = std::string{record_of(service).title}};
  if (integration.starts_execution() || integration.action.empty()) return result;
  for (const QuotaRecord& record : catalogue::all_quotas()) {
    if (record.service != service || record.api.empty() || record.api.substr(1) != integration.action.substr(1))
      continue;
    result.draws.push_back(draw_on(record.key, Use::tokens, quotas));
    result.draws.back().error = {.name = is_swf ? "Swf.SwfException" : "Sfn.SfnException"};
  }
  return result;
}

TaskDraws draws_on_other(std::string name, const Quotas& quotas) {
  TaskDraws result{.service = std::move(name), .is_known = false};
  result.draws = {draw_on(QuotaId::other_call_rate, Use::tokens, quotas),
                  draw_on(QuotaId::other_concurrency, Use::held, quotas)};
  for (TaskDraw& draw : result.draws) draw.resource = result.service;
  return result;
}

}  // namespace

const TaskDraw* TaskDraws::find(Use use) const {
  const auto found = std::ranges::find(draws, use, &TaskDraw::use);
  return found == draws.end() ? nullptr : &*found;
}

TaskDraws draws_of(const State& task, const ResourceSettings* settings, const Quotas& quotas) {
  const Integration& integration = task.integration;
  if (!task.task.resource || integration.kind == ResourceKind::activity || integration.is_http()) return {};
  if (is_among(integration.service, "states sfn swf")) return draws_on_workflow_api(integration, quotas);
  const bool is_placeholder = integration.kind == ResourceKind::unknown;
  const catalogue::CalledService* called =
      catalogue::find_called_service(is_placeholder ? "lambda" : integration.service);
  if (called == nullptr) return draws_on_other(std::string{integration.service}, quotas);
  if (settings != nullptr && settings->service != called->service) settings = nullptr;

  TaskDraws result = Call{task, *called, settings, quotas}.resolve();
  if (!result.is_known) return draws_on_other(say("{}:{}", integration.service, integration.action), quotas);
  result.service_is_guess = is_placeholder && settings == nullptr;
  for (TaskDraw& draw : result.draws) {
    if (result.service_is_guess && draw.use == Use::duration) draw.basis = Basis::starting;
  }
  return result;
}

}  // namespace flowquota::asl
