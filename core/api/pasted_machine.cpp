#include "api/pasted_machine.hpp"

#include <optional>
#include <utility>

#include "base/spelling.hpp"
#include "document/scanning.hpp"
#include "project/rules.hpp"

namespace flowquota::api {
namespace {

using project::Machine;
using project::Project;

std::optional<asl::WorkflowType> read_type(const Field& type) {
  if (!type) return std::nullopt;
  return type.one_of({"STANDARD", "EXPRESS"}) == 0 ? asl::WorkflowType::standard : asl::WorkflowType::express;
}

const Machine* find_machine(const Field& choice, const Project& project) {
  const auto machines = project.machines();
  if (machines.empty()) return nullptr;
  if (!choice.node().is_string()) {
    return &machines[static_cast<std::size_t>(choice.integer_or(0, 0, std::ssize(machines) - 1))];
  }
  const Machine* found = project.find(choice.text());
  if (found != nullptr || project.find_unread(choice.text()) != nullptr) return found;
  Suggestion suggestion{choice.text()};
  for (const Machine& machine : machines) suggestion.offer(machine.label);
  choice.reject(say("names no state machine: {}. {}", in_quotes(choice.text()),
                    suggestion.question_or("Use a label or an index from the machines that check lists.")));
}

}  // namespace

Files read_files(const Field& request) {
  const Field given = request["files"];
  if (!given) return request["text"].text();
  if (request["text"]) given.reject("cannot be given beside text. Give one of the two.");
  std::string_view detached = given.detached_text();
  std::vector<File> files;
  for (const Field& file : given.members()) {
    const auto bytes = file.node().integer();
    const bool is_detached = bytes && *bytes >= 0 && std::cmp_less_equal(*bytes, detached.size());
    files.push_back({.path = std::string{file.key()},
                     .text = is_detached ? document::take(detached, static_cast<std::size_t>(*bytes)) : file.text()});
    if (file.key().empty()) given.reject("has a file without a name.");
  }
  return Files{std::move(files)};
}

Project read_project(const Field& request, Files files, Host& host) {
  Project project{std::move(files), host};
  for (const Field& entry : request["typeIn"].members()) {
    const auto type = read_type(entry);
    const Machine* named = project.find(entry.key());
    if (!type || named == nullptr) continue;
    for (const Machine& machine : project.machines()) {
      if (machine.label == named->label) project.choose_type(machine, *type);
    }
  }
  return project;
}

const Machine* choose_machine(const Field& request, Project& project) {
  const auto type = read_type(request["type"]);
  const Machine* chosen = find_machine(request["machine"], project);
  if (type && chosen != nullptr && !chosen->is_type_chosen) project.choose_type(*chosen, *type);
  return chosen;
}

void apply_type_to_all(const Field& request, Project& project) {
  const auto type = read_type(request["type"]);
  for (const Machine& machine : project.machines()) {
    if (type && !machine.is_type_chosen) project.choose_type(machine, *type);
  }
}

const Machine* choose_checked_machine(const Field& request, Project& project, const catalogue::Quotas& quotas,
                                      Host& host, Findings& findings) {
  if (const Machine* chosen = choose_machine(request, project)) {
    project::check_family(project, *chosen, quotas, host, findings);
    return chosen;
  }
  const std::string_view label = request["machine"].node().text();
  const document::Unread* unread = label.empty() ? nullptr : project.find_unread(label);
  for (const Finding& finding : project.findings().all()) {
    if (unread == nullptr || finding.machine.empty() || finding.machine == unread->label) findings.add(finding);
  }
  return nullptr;
}

PastedMachine read_pasted_machine(const Field& request, Files files, const catalogue::Quotas& quotas, Host& host,
                                  Findings& findings) {
  PastedMachine pasted{.project = read_project(request, std::move(files), host)};
  pasted.chosen = choose_checked_machine(request, pasted.project, quotas, host, findings);
  if (pasted.chosen != nullptr) pasted.machine = &pasted.chosen->model;
  return pasted;
}

}  // namespace flowquota::api
