#include "api/answer_reply.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "answer/fixes/ranking.hpp"
#include "api/capacity_reply.hpp"
#include "api/check_call.hpp"
#include "api/cost_call.hpp"
#include "api/dry_run_reply.hpp"
#include "api/findings_reply.hpp"
#include "api/footprint_reply.hpp"
#include "api/history_reply.hpp"
#include "api/learn_call.hpp"
#include "api/list_reply.hpp"
#include "api/simulate_reply.hpp"

namespace flowquota::api {
namespace {

/// The fields of a TriedFix, but for its sentence.
void write_trial(JsonWriter& reply, const answer::TriedFix& fix, const Files& files) {
  reply.field("enough", fix.enough).field_if_set("remains", fix.remains).field_if_set("snippet", fix.snippet);
  reply.key("edits").begin_array();
  for (const document::Edit& edit : fix.edits) {
    write_span(reply.begin_object(), edit.span, files);
    reply.field("text", edit.text).end_object();
  }
  reply.end_array();
  write_list(reply, "states", fix.remedy.states);
  std::vector<std::string> consequences = fix.remedy.consequences;
  consequences.insert(consequences.end(), fix.effects.begin(), fix.effects.end());
  write_list(reply, "consequences", consequences);
  write_list(reply, "requirements", fix.remedy.requirements);
}

void write_tried_findings(JsonWriter& reply, const answer::Assessment& assessment,
                          std::span<const answer::TriedFix> fixes) {
  const analysis::Footprint& footprint = *assessment.footprint;
  Findings findings;
  for (const Finding& finding : footprint.findings.all()) findings.add(with_tried_advice(finding, assessment, fixes));
  Headline headline = footprint.headline;
  if (const auto cause = headline.cause) {
    // The advice of its cause is the last thing that a headline says.
    headline.advice.resize(headline.advice.size() - footprint.findings.all()[*cause].advice.size());
    headline.advice += findings.all()[*cause].advice;
  }
  write_judged(reply, findings, headline, assessment.project.files());
}

void write_breaks(JsonWriter& reply, const answer::Answer& answer, const Files& files) {
  reply.key("breaks").begin_array();
  for (const answer::Break& row : answer.breaks) {
    write_finding_fields(reply.begin_object(), row.finding, files);
    reply.field("area", name_of(row.area)).field("verdict", name_of(row.verdict));
    reply.field("title", row.title).field_if_set("point", row.point);
    if (&row == answer.breaks.data() && !answer.headline.holds_so_far()) reply.field("inHeadline", true);
    write_list(reply, "fixes", row.fixes);
    reply.end_object();
  }
  reply.end_array();
}

void write_needs(JsonWriter& reply, std::span<const answer::Need> needs) {
  constexpr std::array<std::string_view, 3> kSources{"missing", "guess", "usual"};
  reply.key("needs").begin_array();
  for (const answer::Need& need : needs) {
    reply.begin_object().field("label", need.label).field("source", kSources[std::to_underlying(need.source)]);
    if (!need.json.empty()) reply.key("value").raw(need.json);
    reply.key("field").begin_array();
    if (need.background) reply.value("background").value(*need.background);
    for (const std::string& name : need.field) reply.value(name);
    reply.end_array().end_object();
  }
  reply.end_array();
}

void write_machines(JsonWriter& reply, const answer::Answer& answer) {
  const project::Project& project = answer.assessment.project;
  reply.key("machines").begin_array();
  for (std::size_t index = 0; index < project.machines().size(); ++index) {
    write_machine_fields(reply.begin_object(), project, project.machines()[index]);
    write_headline(reply, answer.machine_headlines[index]);
    reply.end_object();
  }
  reply.end_array();
  if (answer.assessment.machine != nullptr)
    reply.field("machine", answer.assessment.machine - project.machines().data());
}

void write_analyses(JsonWriter& reply, const answer::Answer& answer, bool transition_is_assumed) {
  const answer::Assessment& chosen = answer.assessment;
  const auto embed = [&](std::string_view name, bool applies, const auto& write) {
    if (!applies) return;
    reply.key(name).begin_object();
    write();
    reply.end_object();
  };
  embed("footprint", chosen.footprint || chosen.workflow.history,
        [&] { write_footprint(reply, chosen, answer.fixes); });
  embed("dryRun", chosen.dry_run != nullptr, [&] { write_dry_run(reply, *chosen.dry_run, chosen.project.files()); });
  embed("cost", answer.cost.has_value(), [&] { write_cost(reply, *answer.cost, chosen.project.files()); });
  embed("learned", chosen.workflow.learned.has_value(), [&] { write_learned(reply, *chosen.workflow.learned); });
  embed("simulation", chosen.simulation.has_value(),
        [&] { write_simulation(reply, *chosen.simulation, transition_is_assumed); });
  embed("capacity", chosen.capacity.has_value(),
        [&] { write_capacity(reply, *chosen.capacity, transition_is_assumed); });
}

}  // namespace

void write_footprint(JsonWriter& reply, const answer::Assessment& assessment, std::span<const answer::TriedFix> fixes) {
  const Files& files = assessment.project.files();
  if (const auto& history = assessment.workflow.history)
    return write_history_footprint(reply, *history, files, assessment.question.quotas, assessment.of_text);
  if (!assessment.footprint) {
    write_amounts(reply, {});
    for (const char* list : {"gauges", "knobs", "ceilings", "missing", "fixes", "states", "children"})
      reply.key(list).raw("[]");
    const Findings findings = answer::why_no_workflow(assessment.of_text);
    return write_judged(reply, findings, judge(findings), files);
  }
  write_footprint(reply, *assessment.footprint, files, [&](const analysis::DesignOption& option) {
    const auto fix = std::ranges::find(fixes, &option, [](const answer::TriedFix& one) { return one.remedy.design; });
    if (fix == fixes.end()) return;
    write_trial(reply.key("fix").begin_object().field("sentence", fix->remedy.sentence), *fix, files);
    reply.end_object();
  });
  write_tried_findings(reply, assessment, fixes);
  reply.key("fixes").begin_array();
  for (const answer::TriedFix& tried : fixes) {
    if (!tried.remedy.fix || tried.remedy.design != nullptr) continue;
    analysis::Fix fix = *tried.remedy.fix;
    fix.sentence = tried.remedy.sentence;
    write_fix_fields(reply.begin_object(), *assessment.footprint->flow, fix);
    write_trial(reply, tried, files);
    reply.end_object();
  }
  reply.end_array();
}

void write_answer(JsonWriter& reply, const answer::Answer& answer, bool transition_is_assumed) {
  const project::Project& project = answer.assessment.project;
  const Files& files = project.files();
  write_reading(reply, project, answer.checked);
  write_machines(reply, answer);
  write_judged(reply, answer.merged.findings(), answer.headline, files);
  write_breaks(reply, answer, files);
  write_needs(reply, answer.needs);
  reply.key("fixes").begin_array();
  for (const answer::TriedFix& fix : answer.fixes) {
    if (!fix.is_offered()) break;
    write_trial(reply.begin_object().field("sentence", fix.remedy.sentence), fix, files);
    reply.end_object();
  }
  reply.end_array().key("ignored").begin_array();
  for (const auto& [finding, entry] : answer.ignored) {
    write_finding_fields(reply.begin_object().field("entry", entry), finding, files);
    reply.end_object();
  }
  reply.end_array();
  write_analyses(reply, answer, transition_is_assumed);
}

}  // namespace flowquota::api
