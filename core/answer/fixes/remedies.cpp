#include <algorithm>
#include <set>
#include <tuple>

#include "analysis/footprint/task_times.hpp"
#include "answer/fixes/remedy.hpp"
#include "base/json_writer.hpp"
#include "base/listing.hpp"

namespace flowquota::answer {
namespace {

using analysis::FixKind;

std::string first_few(std::span<const std::string> names) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> words;
  for (const std::string& name : names.first(std::min(names.size(), kMostNamed))) words.push_back(in_quotes(name));
  if (names.size() > kMostNamed) words.push_back(say("{} more", names.size() - kMostNamed));
  return listed(words);
}

void add_respellings(const Assessment& assessment, std::vector<Remedy>& remedies) {
  constexpr std::size_t kMostRespellings = 200;
  Remedy remedy{.changed = &root_of(assessment)};
  std::vector<std::string> words;
  std::vector<Span> done;
  for (const Finding& finding : assessment.of_text.all()) {
    if (!finding.respelling || done.size() == kMostRespellings) continue;
    const auto& [span, text] = *finding.respelling;
    if (std::ranges::find(done, span) != done.end() || !remedy.patch.respell(*remedy.changed, span, text)) continue;
    done.push_back(span);
    if (std::ranges::find(words, text) == words.end()) words.push_back(text);
  }
  if (words.empty()) return;
  remedy.sentence = say("Correct the spelling to {}.", first_few(words));
  remedies.push_back(std::move(remedy));
}

Impact impact_of(FixKind kind) {
  if (kind == FixKind::drop_result) return Impact::loses_output;
  const bool changes = kind == FixKind::split || kind == FixKind::batch || kind == FixKind::result_writer;
  return changes ? Impact::changes_output : Impact::none;
}

void add_fixes(const analysis::Flow& flow, std::span<const analysis::Fix> fixes, std::vector<Remedy>& remedies) {
  std::set<std::tuple<FixKind, analysis::StepId, std::optional<double>>> known;
  for (const analysis::Fix& fix : fixes) {
    if (!known.emplace(fix.kind, fix.step, fix.value).second) continue;
    Remedy& remedy = remedies.emplace_back(
        Remedy{.sentence = fix.sentence, .fix = fix, .quota = fix.quota, .impact = impact_of(fix.kind)});
    remedy.states.emplace_back(flow.steps[fix.step].name);
    if (fix.helps != analysis::kNone && fix.helps != fix.step) remedy.states.emplace_back(flow.steps[fix.helps].name);
  }
}

/// A history that ends inside a loop shows only how long is not enough, so a Wait has to aim well past that.
std::vector<analysis::Fix> fixes_of_footprint(const Assessment& assessment) {
  constexpr double kShareOfTimeout = 0.99;
  const analysis::Footprint& footprint = *assessment.footprint;
  const auto is_cut_loop = [](const analysis::Assumption& assumed) { return assumed.may_exceed("visits"); };
  if (assessment.question.footprint.target_seconds ||
      std::ranges::none_of(footprint.flow->assumptions.states, is_cut_loop)) {
    return footprint.fixes;
  }
  const double seen = footprint.amounts.seconds.min;
  const double allowed = kShareOfTimeout * footprint.flow->blocks.front().execution->timeout_seconds;
  const double target = std::min(std::max(analysis::kDefaultTargetSeconds, 2 * seen), std::max(allowed, seen));
  return footprint_of(*footprint.flow, assessment.question.quotas, {},
                      {.target_seconds = target, .with_figures = false})
      .fixes;
}

void add_narrower_maps(const analysis::Flow& flow, const analysis::LoadAdvice& advice, const std::set<QuotaId>& broken,
                       std::vector<analysis::Fix>& fixes) {
  for (const analysis::AffordableMap& map : advice.maps) {
    if (map.place.flow != &flow || map.affordable < 1 || !broken.contains(map.quota)) continue;
    fixes.push_back({.kind = FixKind::concurrency,
                     .step = static_cast<analysis::StepId>(map.place.step - flow.steps.data()),
                     .quota = map.quota,
                     .value = map.affordable,
                     .sentence = map.sentence});
  }
}

/// The errors that a throttle on `quota` fails this Task with, and that it does not retry.
std::vector<std::string_view> unretried_errors(const analysis::Step& step, QuotaId quota,
                                               const catalogue::Quotas& quotas) {
  std::vector<std::string_view> errors;
  for (const asl::TaskDraw& draw : draws_of(step, quotas).draws) {
    const bool is_throttle = draw.use == catalogue::Use::tokens || draw.use == catalogue::Use::held;
    if (draw.quota != quota || !is_throttle || draw.effect != catalogue::Effect::refused) continue;
    for (const std::string_view error : {draw.error.name, draw.error.or_name}) {
      if (!error.empty() && step.state->retrier_for(error) == nullptr) errors.push_back(error);
    }
  }
  return errors;
}

void add_retries(const Assessment& assessment, QuotaId quota, std::vector<Remedy>& remedies) {
  // The pauses of an Express execution have to leave most of its five minutes.
  const int attempts = assessment.workflow.flow->type == asl::WorkflowType::express ? 6 : 8;
  Remedy remedy{.quota = quota};
  for (const analysis::Step& step : assessment.workflow.flow->steps) {
    const std::vector<std::string_view> errors = unretried_errors(step, quota, assessment.question.quotas);
    if (errors.empty()) continue;
    JsonWriter retrier;
    retrier.begin_object().key("ErrorEquals").begin_array();
    for (const std::string_view error : errors) retrier.value(error);
    retrier.end_array().field("IntervalSeconds", 2).field("MaxAttempts", attempts).field("BackoffRate", 2);
    retrier.field("JitterStrategy", "FULL").end_object();
    const asl::State& task = *step.state;
    if (task.retriers.empty()) {
      remedy.patch.set(*task.node, "Retry", say("[{}]", retrier.take()));
    } else {
      remedy.patch.prepend((*task.node)["Retry"], retrier.take());
    }
    remedy.changed = remedy.states.empty() ? task.node : &root_of(assessment);
    remedy.states.emplace_back(step.name);
    remedy.sentence = say("Retry {} in {}, with pauses that grow.", errors.front(), first_few(remedy.states));
  }
  if (remedy.states.empty()) return;
  remedy.consequences.push_back(say("A throttled Task is tried up to {} more times, which can take {}.", attempts,
                                    readable_duration((2 << attempts) - 2)));
  remedies.push_back(std::move(remedy));
}

}  // namespace

const document::Node& root_of(const Assessment& assessment) {
  return assessment.machine != nullptr ? assessment.machine->model.root() : *assessment.project.paste().root;
}

std::vector<Remedy> find_remedies(const Assessment& assessment) {
  std::vector<Remedy> remedies;
  add_respellings(assessment, remedies);
  if (!assessment.footprint) return remedies;
  std::set<QuotaId> broken;
  for (const Finding& finding : assessment.merged.findings().all()) {
    if (is_break(finding) && finding.quota) broken.insert(*finding.quota);
  }
  const analysis::Flow& flow = *assessment.workflow.flow;
  std::vector<analysis::Fix> fixes = fixes_of_footprint(assessment);
  if (assessment.simulation) add_narrower_maps(flow, assessment.simulation->advice.front(), broken, fixes);
  if (assessment.capacity) add_narrower_maps(flow, assessment.capacity->advice, broken, fixes);
  add_fixes(flow, fixes, remedies);
  add_longer_timeouts(assessment, remedies);
  for (const QuotaId quota : broken) add_retries(assessment, quota, remedies);
  std::ranges::stable_sort(remedies, {}, &Remedy::impact);
  return remedies;
}

}  // namespace flowquota::answer
