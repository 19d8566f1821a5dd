#include "project/rules.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "asl/validate.hpp"
#include "document/scanning.hpp"
#include "project/handover.hpp"
#include "request/names.hpp"
#include "request/request.hpp"
#include "request/settings.hpp"

namespace flowquota::project {
namespace {

using document::Definition;
using document::Node;

const Rule kUnknownType{{.id = "unknown-machine-type",
                         .level = Level::refused,
                         .summary = "A wrapper's type is neither STANDARD nor EXPRESS."}};
const Rule kOpenType{{.id = "machine-type-assumed",
                      .level = Level::note,
                      .summary = "The type is decided at deployment, so Standard was assumed.",
                      .unchecked = true}};
const Rule kSamTag{{.id = "no-room-for-sam-tag",
                    .level = Level::refused,
                    .quota = QuotaId::sfn_tags,
                    .summary = "A machine has so many tags that the one which SAM adds is too many."}};
const Rule kOverruledType{{.id = "machine-type-overruled",
                           .level = Level::note,
                           .summary = "A machine was checked as another type than its template gives it."}};
const Rule kOverReserved{
    {.id = "concurrency-over-reserved",
     .level = Level::risk,
     .quota = QuotaId::lambda_unreserved_minimum,
     .aws_code = "InvalidParameterValueException",
     .summary = "The functions of one template reserve more concurrency than the account can spare."}};

void check_type(const Machine& machine, Findings& findings) {
  const Definition& definition = *machine.definition;
  const Node& type = *definition.type;
  if (type.has_placeholder()) {
    if (machine.is_type_chosen) return;
    findings.add(kOpenType, type.span(), "The type is not known from this text, so Standard was assumed.")
        .advise("Check it as Express too, if it may be deployed as that.");
  } else if (!definition.wrapper.empty() && machine.model.type() != asl::declared_type(definition)) {
    findings
        .add(kOverruledType, (type ? type : *definition.root).span(),
             "This machine was checked as {}, as you chose, but it would be deployed as {}.",
             name_of(machine.model.type()), name_of(asl::declared_type(definition)))
        .advise("Change the type in the text too, if you mean to keep it.");
  }
}

template <typename Declared>
void check_properties(const Declared& declared, std::string_view what, const catalogue::Quotas& quotas,
                      Findings& findings) {
  request::check_value(catalogue::ShapeId::sfn_name, say("The {} name", what), *declared.name, quotas, findings);
  request::check_tags(declared.tags, quotas, findings);
  request::check_settings(*declared.properties, *declared.name, quotas, findings);
}

/// Placeholders that are written alike stand for the same text, except where a whole call was reduced to its name.
bool can_be_compared(const Node& name) { return name.is_string() && !name.text().contains("${Fn::"); }

/// The machines or the activities of one stack, which stand together.
template <typename Declared>
std::span<const Declared> in_stack(const std::vector<Declared>& all, std::size_t stack) {
  return std::ranges::equal_range(all, stack, {}, &Declared::stack);
}

template <typename Declared>
void check_unique_names(std::span<const Declared> all, std::string_view what, Findings& findings) {
  std::vector<const Node*> names;
  for (const Declared& declared : all) {
    if (!declared.is_conditional && can_be_compared(*declared.name)) names.push_back(declared.name);
  }
  request::check_unique(names, what, findings);
}

void check_reservations(std::span<const Resource> resources, const catalogue::Quotas& quotas, Findings& findings) {
  const std::int64_t kept = quotas.limit(QuotaId::lambda_unreserved_minimum);
  const std::int64_t concurrency = quotas.limit(QuotaId::lambda_concurrency);
  const auto most = static_cast<double>(std::max<std::int64_t>(0, concurrency - kept));
  double reserved = 0;
  const Resource* first_over = nullptr;
  for (const Resource& resource : resources) {
    const auto* own = resource.settings.find(QuotaId::lambda_reserved_concurrency);
    if (own != nullptr && own->is_known()) reserved += own->value;
    if (reserved > most && first_over == nullptr) first_over = &resource;
  }
  if (first_over == nullptr) return;
  findings
      .add(kOverReserved, first_over->span,
           "The deployment fails in an account whose Lambda concurrency is {}: these functions reserve {}, and {} must "
           "stay unreserved.",
           concurrency, reserved, kept)
      .measuring(reserved, most)
      .advise("Reserve at most {} in all, or enter your account's own concurrency if it is higher.", most);
}

void check_stack(const Project& project, std::size_t stack, const catalogue::Quotas& quotas, Findings& findings) {
  const auto activities = in_stack(project.paste().activities, stack);
  for (const document::Activity& activity : activities) check_properties(activity, "activity", quotas, findings);
  check_unique_names(in_stack(project.paste().definitions, stack), "state machine", findings);
  check_unique_names(activities, "activity", findings);
  check_reservations(project.resources()[stack], quotas, findings);
}

}  // namespace

void check_definition(const Machine& machine, const catalogue::Quotas& quotas, Host& host, Findings& findings) {
  asl::validate(machine.model, *machine.definition, quotas, host, findings);
  check_type(machine, findings);
  check_handover(machine, findings);
}

void check_declaration(const Machine& machine, const catalogue::Quotas& quotas, Findings& findings) {
  const Definition& definition = *machine.definition;
  const bool is_message = definition.wrapper == document::kApiWrapper;
  if (is_message && !request::check_request(*definition.properties, {}, quotas, findings).empty()) return;
  check_properties(definition, "state machine", quotas, findings);
  const std::int64_t most_tags = quotas.limit(QuotaId::sfn_tags);
  if (definition.wrapper == document::kSamWrapper && std::ssize(definition.tags) == most_tags) {
    findings
        .add(kSamTag, definition.tags.back().key_span,
             "The deployment fails, because SAM adds a tag of its own to these {}, and the limit is {}.", most_tags,
             most_tags)
        .measuring(most_tags + 1, most_tags)
        .advise("Remove one tag.");
  }
  const Node& type = *definition.type;
  // Without a known wrapper, a field of that name may mean anything.
  if (type && !type.has_placeholder() && !definition.wrapper.empty() &&
      !document::is_among(type.text(), "STANDARD EXPRESS")) {
    findings.add(kUnknownType, type.span(), "The type must be STANDARD or EXPRESS, in capitals.");
  }
}

void check_stacks(const Project& project, const catalogue::Quotas& quotas, Findings& findings) {
  for (std::size_t stack = 0; stack < project.resources().size(); ++stack)
    check_stack(project, stack, quotas, findings);
}

Findings findings_about(const Project& project, const Machine& machine, const Findings& all) {
  const std::vector<const Machine*> family = family_of(machine);
  const std::vector<const File*> files = files_behind(machine);
  const auto concerns_family = [&](const Finding& finding) {
    if (!finding.machine.empty()) return std::ranges::find(family, finding.machine, &Machine::label) != family.end();
    return project.files().is_pasted() || !finding.span ||
           std::ranges::find(files, &project.files().holding(*finding.span)) != files.end();
  };
  Findings findings;
  for (const Finding& finding : all.all()) {
    if (concerns_family(finding)) findings.add(finding);
  }
  return findings;
}

void check_family(const Project& project, const Machine& machine, const catalogue::Quotas& quotas, Host& host,
                  Findings& findings) {
  findings.append(findings_about(project, machine, project.findings()));
  for (const Machine* member : family_of(machine)) {
    Findings found;
    check_definition(*member, quotas, host, found);
    check_declaration(*member, quotas, found);
    findings.append(std::move(found), member->label);
  }
  check_stack(project, machine.definition->stack, quotas, findings);
}

}  // namespace flowquota::project
