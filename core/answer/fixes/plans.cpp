// What each of the footprint's fixes changes in a definition or an outline.
#include <algorithm>

#include "analysis/footprint/unused_data.hpp"
#include "answer/fixes/remedy.hpp"
#include "asl/envelope.hpp"
#include "base/json_writer.hpp"
#include "base/number_text.hpp"

namespace flowquota::answer {
namespace {

using analysis::FixKind;
using document::Node;

/// No bucket can have this name, so results never go to a stranger's.
constexpr std::string_view kBucketToFillIn = "REPLACE_WITH_YOUR_BUCKET";

class StatePlan {
 public:
  StatePlan(const Assessment& assessment, Remedy& remedy)
      : assessment_{assessment},
        remedy_{remedy},
        fix_{*remedy.fix},
        model_{assessment.machine->model},
        state_{model_.state(fix_.step)} {}

  void plan() {
    remedy_.changed = state_.node;
    write_patch();
    if (remedy_.obstacle.empty() && !remedy_.patch.empty()) remedy_.obstacle = harm_to_callers();
    if (!remedy_.obstacle.empty()) remedy_.patch = {};
  }

 private:
  /// Tasks of the project's other machines may wait for this one.
  [[nodiscard]] std::string harm_to_callers() const {
    const bool leaves_express = fix_.kind == FixKind::standard && !fix_.effect;
    for (const project::Machine& caller : assessment_.project.machines()) {
      for (asl::StateId id = 0; id < caller.targets.size(); ++id) {
        if (caller.targets[id].machine != assessment_.machine) continue;
        const asl::State& task = caller.model.state(id);
        const std::string who = say("{} of {}", in_quotes(task.name), in_quotes(caller.label));
        const bool needs_express = task.integration.starts_sync_execution();
        if (leaves_express && needs_express) return say("{} calls StartSyncExecution, which takes only Express.", who);
        if (!needs_express && task.integration.pattern != asl::Pattern::sync) continue;
        if (fix_.kind == FixKind::split) return say("{} waits for this workflow, and would go on too early.", who);
        if (remedy_.impact != Impact::none && analysis::keeps_its_result(task))
          return say("{} uses this workflow's output, which would change.", who);
      }
    }
    return {};
  }

  void write_patch() {
    switch (fix_.kind) {
      case FixKind::wait:
        return lengthen_wait();
      case FixKind::split:
        return plan_continuation(*assessment_.footprint, remedy_);
      case FixKind::distribute:
        return distribute();
      case FixKind::batch:
        return batch();
      case FixKind::result_writer:
        return write_results();
      case FixKind::standard:
        return make_standard();
      case FixKind::width:
      case FixKind::concurrency:
        return limit_concurrency();
      case FixKind::drop_envelope:
        return drop_envelope();
      case FixKind::drop_result:
        return drop_result();
    }
  }

  void set(std::string_view field, std::string json) { remedy_.patch.set(*state_.node, field, std::move(json)); }
  void tell(std::string consequence) { remedy_.consequences.push_back(std::move(consequence)); }
  [[nodiscard]] bool is_jsonata() const { return state_.language == asl::QueryLanguage::jsonata; }
  [[nodiscard]] std::string name() const { return in_quotes(state_.name); }
  [[nodiscard]] const asl::Scope& processor() const { return model_.scope(state_.inner_scopes.front()); }

  void lengthen_wait() {
    const asl::Field& seconds = state_.wait.seconds;
    if (!seconds || seconds.is_computed()) return;
    if (seconds.number().value_or(0) < *fix_.value) {
      set("Seconds", number_text(*fix_.value));
      tell(say("The end of the work may be noticed up to {} late.", readable_duration(*fix_.value)));
      if (fix_.iterations)
        tell(say("The loop then needs about {} for the same time.", counted(*fix_.iterations, "iteration")));
    }
    if (!fix_.timeout_seconds) return;
    remedy_.patch.set(model_.root(), "TimeoutSeconds", number_text(*fix_.timeout_seconds));
    remedy_.changed = &model_.root();
  }

  void distribute() {
    if (state_.is_distributed_map() || state_.inner_scopes.empty()) return;
    const Node& body = *processor().node;
    if (body.source().contains(".Execution.Input")) {
      remedy_.obstacle = say("The states inside {} read the execution's input, which a child does not have.", name());
      return;
    }
    if (body.source().contains(".Execution"))
      tell(say("States inside {} that read the execution's id, name or start time get their child's.", name()));
    if (body.key() != "ItemProcessor") remedy_.patch.rename(*state_.node, body, "ItemProcessor");
    if (const Node& selector = state_.map.item_selector.node(); selector && selector.key() != "ItemSelector")
      remedy_.patch.rename(*state_.node, selector, "ItemSelector");
    const auto children = fix_.effect.value_or(analysis::Assumption{}).child_type.value_or(asl::WorkflowType::standard);
    remedy_.patch.set(body, "ProcessorConfig",
                      say(R"({"Mode":"DISTRIBUTED","ExecutionType":"{}"})", name_of(children)));

    const asl::Field& asked = state_.map.max_concurrency;
    const double inline_most = asl::concurrency_of(0, false, assessment_.question.quotas);
    if (!asked || (asked.number() && asked.cap().max > inline_most)) {
      set("MaxConcurrency", number_text(inline_most));
      tell(say("MaxConcurrency keeps {} at {} items at a time, as now.", name(), inline_most));
    }
    tell(
        say("Each item of {} runs as a child execution. One that fails ends the Map with "
            "States.ExceedToleratedFailureThreshold, not with its own error.",
            name()));
    const auto names_own_errors = [](const auto& handler) {
      return !(*handler.node)["ErrorEquals"].source().contains("States.ALL");
    };
    if (std::ranges::any_of(state_.catchers, names_own_errors) ||
        std::ranges::any_of(state_.retriers, names_own_errors)) {
      remedy_.requirements.push_back(
          say("The Retry and Catch of {} no longer see the errors of items. Add States.ExceedToleratedFailureThreshold "
              "to them, or move them inside.",
              name()));
    }
    remedy_.requirements.emplace_back(
        "The execution role needs states:StartExecution on this state machine, and states:DescribeExecution and "
        "states:StopExecution on its executions.");
  }

  /// States that only hand their whole input to Tasks work on a batch too, if those Tasks do.
  [[nodiscard]] bool looks_into_items() const {
    const auto is_whole_input = [](const asl::Field& gap) {
      const auto path = gap.path();
      return !gap.is_computed() || (path && path->root == asl::PathRoot::input && path->steps.empty());
    };
    return std::ranges::any_of(model_.states_of(processor()), [&](const asl::State& inner) {
      return inner.type != asl::StateType::task || !is_whole(inner.data.input_path) ||
             !std::ranges::all_of(inner.data.arguments.skeleton().gaps, is_whole_input);
    });
  }

  void batch() {
    if (!state_.is_distributed_map() || state_.inner_scopes.empty()) return;
    const asl::ItemBatcher& batcher = state_.map.batcher;
    if (fix_.affects_later_states) {
      remedy_.obstacle = say("Later states read the results of {}, and would get one for each batch.", name());
    } else if (!batcher && looks_into_items()) {
      remedy_.obstacle = say("The states inside {} are written for one item.", name());
    } else if (!batcher) {
      set("ItemBatcher", say(R"({"MaxItemsPerBatch":{}})", number_text(*fix_.value)));
    } else if (!batcher.max_items.is_computed()) {
      remedy_.patch.set(*batcher.node, "MaxItemsPerBatch", number_text(*fix_.value));
    }
    if (!batcher) {
      remedy_.requirements.push_back(
          say(R"(The work inside {} must take {"Items": [...]} in place of one item, and return one result for all.)",
              name()));
    }
    tell("A batch was taken to last as long, and to return as much, as all its items. Enter what it really does.");
  }

  void write_results() {
    tell(say("{} then returns where its results are in S3, not the results.", name()));
    if (fix_.affects_later_states) {
      remedy_.obstacle = say("The results of {} may be read later, so those states have to change too.", name());
      return;
    }
    remedy_.requirements.push_back(
        say("Put a bucket of yours in place of {}. The execution role needs s3:PutObject, s3:GetObject, "
            "s3:ListMultipartUploadParts and s3:AbortMultipartUpload on it.",
            kBucketToFillIn));
    if (!state_.is_distributed_map())
      remedy_.sentence = say("Make {} a Distributed Map with a ResultWriter, which puts the results in S3.", name());
    distribute();
    const std::string resource = R"("arn:aws:states:::s3:putObject")";
    const std::string place = say(R"({"Bucket":"{}","Prefix":"map-results"})", kBucketToFillIn);
    const std::string_view arguments = is_jsonata() ? "Arguments" : "Parameters";
    if (!state_.map.writer) return set("ResultWriter", say(R"({"Resource":{},"{}":{}})", resource, arguments, place));
    remedy_.patch.set(*state_.map.writer.node, "Resource", resource);
    remedy_.patch.set(*state_.map.writer.node, arguments, place);
  }

  void make_standard() {
    if (fix_.effect) {
      remedy_.patch.set((*processor().node)["ProcessorConfig"], "ExecutionType", R"("STANDARD")");
      tell("Standard children start more slowly, count as open executions, and are paid for by the transition.");
      return;
    }
    const document::Definition& definition = *assessment_.machine->definition;
    if (assessment_.machine->is_type_chosen || !*definition.type) {
      remedy_.obstacle = "The type is not set in this text. Choose Standard to try it.";
      return;
    }
    if (!remedy_.patch.respell(*definition.properties, definition.type->span(), "STANDARD")) return;
    remedy_.changed = definition.type;
    tell("AWS cannot change a state machine's type, so the deployment replaces it.");
    tell("Callers can no longer use StartSyncExecution.");
  }

  void limit_concurrency() {
    if (state_.map.max_concurrency.is_computed()) return;
    set("MaxConcurrency", number_text(*fix_.value));
    tell(say("{} takes longer, as it runs fewer items at a time.", name()));
  }

  void drop_envelope() {
    const std::string_view key = envelope_of(state_).payload_key;
    if (state_.data.output) {
      // It merges the whole result into the input.
      constexpr std::string_view kResult = "$states.result";
      std::string merge{state_.data.output.node().text()};
      merge.replace(merge.rfind(kResult), kResult.size(), say("{'{}': {}.{} }", key, kResult, key));
      set("Output", json_string(merge));
    } else if (is_jsonata()) {
      set("Output", say(R"({"{}":"{% $states.result.{} %}"})", key, key));
    } else {
      set("ResultSelector", say(R"({"{}.$":"$.{}"})", key, key));
    }
    tell(say("The result of {} keeps {} and nothing else.", name(), key));
  }

  void drop_result() {
    if (is_jsonata()) {
      set("Output", R"("{% $states.input %}")");
    } else {
      set("ResultPath", "null");
    }
    tell(
        say("{} passes on its input in place of its result, so that is gone from the execution's output too.", name()));
  }

  const Assessment& assessment_;
  Remedy& remedy_;
  const analysis::Fix& fix_;
  const asl::StateMachine& model_;
  const asl::State& state_;
};

/// The innermost object around the name of a step.
const Node& node_of(const swf::OutlineStep& step, const Node& root) {
  const Node* found = &Node::missing();
  for (const Node& node : root.subtree()) {
    if (node.is_object() && node.span().from <= step.span.from && step.span.to <= node.span().to) found = &node;
  }
  return *found;
}

void plan_outline_fix(const Assessment& assessment, Remedy& remedy) {
  const analysis::Fix& fix = *remedy.fix;
  const swf::OutlineStep* step = assessment.workflow.flow->steps[fix.step].swf_step;
  const std::string_view field = fix.kind == FixKind::wait    ? "timer"
                                 : fix.kind == FixKind::split ? "continueAsNewEvery"
                                 : fix.kind == FixKind::width ? "atOnce"
                                                              : "";
  if (step == nullptr || field.empty() || !fix.value) return;
  if (fix.kind == FixKind::wait && step->kind != swf::StepKind::timer) return;
  remedy.changed = &node_of(*step, root_of(assessment));
  remedy.patch.set(*remedy.changed, field, number_text(*fix.value));
  remedy.requirements.emplace_back("The outline only describes your decider, so make the same change in its code.");
}

}  // namespace

void plan_fix(const Assessment& assessment, Remedy& remedy) {
  if (assessment.machine == nullptr) return plan_outline_fix(assessment, remedy);
  StatePlan{assessment, remedy}.plan();
}

}  // namespace flowquota::answer
