#pragma once

#include "api/fields.hpp"
#include "asl/model.hpp"
#include "base/files.hpp"
#include "base/findings.hpp"
#include "base/host.hpp"
#include "catalogue/quotas.hpp"
#include "project/project.hpp"

namespace flowquota::api {

/// The `text` or the `files` of a request or a load. They last as long as the call does.
Files read_files(const Field& request);

/// Reads the files, and gives machines the types that `typeIn` names.
project::Project read_project(const Field& request, Files files, Host& host);

/// The machine that `machine` names, by index or label, with the request's `type`. Null when the project has none, or
/// when that one's definition could not be read.
const project::Machine* choose_machine(const Field& request, project::Project& project);

/// The same, and adds what is wrong with that machine and those that it starts.
const project::Machine* choose_checked_machine(const Field& request, project::Project& project,
                                               const catalogue::Quotas& quotas, Host& host, Findings& findings);

/// Gives the request's `type` to every machine that `typeIn` does not name.
void apply_type_to_all(const Field& request, project::Project& project);

/// The project of a request or a load, and the machine in it that the request chooses.
struct PastedMachine {
  project::Project project;
  /// Null when there is no definition; there may still be a history or an outline, under `project.paste().root`.
  const project::Machine* chosen = nullptr;
  const asl::StateMachine* machine = nullptr;  // the model of `chosen`

  [[nodiscard]] const Files& files() const { return project.files(); }
};

/// Reads and validates. A machine comes back even when it is refused, since an unknown field blocks no other answer.
PastedMachine read_pasted_machine(const Field& request, Files files, const catalogue::Quotas& quotas, Host& host,
                                  Findings& findings);

}  // namespace flowquota::api
