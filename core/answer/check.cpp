#include "answer/check.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "account/service_quotas.hpp"
#include "analysis/error_message/looks.hpp"
#include "analysis/footprint/check.hpp"
#include "analysis/history/history.hpp"
#include "analysis/swf/check_outline.hpp"
#include "analysis/swf/from_outline.hpp"
#include "document/scanning.hpp"
#include "project/rules.hpp"
#include "request/request.hpp"
#include "swf/outline.hpp"

namespace flowquota::answer {
namespace {

using document::Syntax;

const Rule kNothingToCheck{{.id = "nothing-to-check",
                            .level = Level::refused,
                            .summary = "The text was read, but holds nothing that flowquota can check."}};
const Rule kNoWorkflowFile{{.id = "no-workflow-in-files",
                            .level = Level::note,
                            .summary = "None of the files holds a workflow.",
                            .unchecked = true}};

Headline headline_of(const Findings& findings) {
  Headline headline = judge(findings);
  // What was left unchecked speaks for itself, and may be all there was.
  if (headline.verdict == Verdict::fits) headline.sentence = "No faults were found.";
  return headline;
}

class Checker {
 public:
  Checker(const project::Project& project, const CheckOptions& options, const catalogue::Quotas& quotas, Host& host)
      : project_{project}, paste_{project.paste()}, options_{options}, quotas_{quotas}, host_{host} {}

  Checked check() && {
    findings().append(project_.findings());
    if (!project_.files().is_pasted()) return check_files();
    if (*paste_.root && (!options_.action.empty() || may_be_request())) {
      checked_.action = request::check_request(*paste_.root, options_.action, quotas_, findings());
    }
    for (const project::Machine& machine : project_.machines()) check_machine(machine);
    checked_.kind = checked_.action.empty() ? check_by_kind() : TextKind::request;
    checked_.headline = checked_.kind == TextKind::error ? judge(findings()) : headline_of(findings());
    return std::move(checked_);
  }

 private:
  Checked check_files() {
    for (const project::Machine& machine : project_.machines()) check_machine(machine);
    project::check_stacks(project_, quotas_, findings());
    for (const document::Node* outline : project_.outlines()) check_outline(*outline);
    if (!project_.machines().empty()) {
      checked_.kind = TextKind::definition;
    } else if (!project_.outlines().empty()) {
      checked_.kind = TextKind::outline;
    } else if (findings().all().empty()) {
      findings()
          .add(kNoWorkflowFile, std::nullopt, "No state machine or SWF outline was found in these files.")
          .advise("For the CDK, run cdk synth and give the folder cdk.out.");
    }
    checked_.headline = headline_of(findings());
    return std::move(checked_);
  }

  Findings& findings() { return checked_.findings; }
  [[nodiscard]] std::string_view text() const { return project_.files().all().front().text; }

  void check_machine(const project::Machine& machine) {
    Findings found;  // the footprint leaves out what was already said of this machine, not of another
    project::check_definition(machine, quotas_, host_, found);
    if (checked_.action.empty()) project::check_declaration(machine, quotas_, found);
    if (options_.measures) analysis::check_footprint(machine, options_.assumptions, quotas_, found);
    findings().append(std::move(found), machine.label);
  }

  [[nodiscard]] bool may_be_request() const {
    if (!paste_.definitions.empty()) return paste_.definitions.front().wrapper == document::kApiWrapper;
    // An error and its cause alone are what a failed state gives, not half a SendTaskFailure.
    return !std::ranges::all_of(*paste_.root, [](const document::Node& field) {
      return document::is_among(field.key(), "error Error cause Cause");
    });
  }

  TextKind check_by_kind() {
    const document::Node& root = *paste_.root;
    project::check_stacks(project_, quotas_, findings());
    if (!paste_.definitions.empty()) return TextKind::definition;
    if (!paste_.unread.empty() || !options_.action.empty()) return TextKind::unreadable;
    if (analysis::is_history(root)) {
      if (options_.measures) analysis::read_history(root, quotas_, findings());
      return TextKind::history;
    }
    if (swf::is_outline(root)) {
      check_outline(root);
      return TextKind::outline;
    }
    if (check_service_quotas()) return TextKind::service_quotas;
    if (explain_error()) return TextKind::error;
    if (root && paste_.activities.empty() && !findings().has(Level::refused)) {
      findings()
          .add(kNothingToCheck, root.span(),
               "No state machine, request, history or SWF outline was found in this text.")
          .advise("A definition is an object with the fields StartAt and States, spelt just so.");
    }
    return TextKind::unreadable;
  }

  void check_outline(const document::Node& root) {
    if (!options_.measures && project_.machines().empty() && &root == paste_.root) return;
    const swf::Outline outline = swf::read_outline(root, findings());
    const analysis::Flow flow = analysis::flow_of(outline, {});
    analysis::check_outline(flow, {}, quotas_, findings());
    analysis::check_footprint(flow, quotas_, findings());
  }

  bool check_service_quotas() {
    const auto pasted =
        account::find_service_quotas(*paste_.root, text(), options_.is_region_given ? &quotas_.region() : nullptr);
    if (!pasted) return false;
    if (paste_.syntax == Syntax::none) findings() = {};
    findings().append(pasted->findings);
    return true;
  }

  /// Many errors look like JSON or YAML. But a broken definition or history names errors too, and its fault comes
  /// first.
  bool explain_error() {
    const std::string_view pasted = text();
    if (paste_.syntax == Syntax::hcl || (paste_.syntax != Syntax::none && analysis::has_document_keys(pasted)))
      return false;
    Findings explanations;
    checked_.causes = analysis::explain_error(pasted, quotas_, explanations);
    if (!checked_.causes.empty()) findings() = std::move(explanations);
    return !checked_.causes.empty();
  }

  const project::Project& project_;
  const document::Paste& paste_;
  const CheckOptions& options_;
  const catalogue::Quotas& quotas_;
  Host& host_;
  Checked checked_;
};

}  // namespace

std::string_view name_of(TextKind kind) {
  constexpr std::array<std::string_view, 7> kNames{"definition", "outline",       "history",   "request",
                                                   "error",      "serviceQuotas", "unreadable"};
  return kNames[std::to_underlying(kind)];
}

Checked check(const project::Project& project, const CheckOptions& options, const catalogue::Quotas& quotas,
              Host& host) {
  return Checker{project, options, quotas, host}.check();
}

}  // namespace flowquota::answer
