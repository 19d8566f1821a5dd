#include "asl/callee.hpp"

#include <algorithm>

#include "asl/jsonata_text.hpp"
#include "asl/task_measures.hpp"
#include "catalogue/draws.hpp"
#include "document/placeholders.hpp"
#include "document/scanning.hpp"

namespace flowquota::asl {
namespace {

using catalogue::Service;

/// Removes the text up to the next colon or slash outside a placeholder, and that mark.
std::string_view take_part(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && text[size] != ':' && text[size] != '/') {
    size += text[size] == '{' ? std::max<std::size_t>(1, document::braced(text.substr(size)).size()) : 1;
  }
  const std::string_view part = document::take(text, size);
  document::take(text, 1);
  return part;
}

Callee named_by(Service service, const Field& name) {
  return {.service = service, .text = name.node().text(), .is_computed = name.is_computed()};
}

}  // namespace

bool Callee::is_own_machine() const {
  return service == Service::sfn && is_computed &&
         (text == "$$.StateMachine.Id" ||
          document::trim(jsonata_source(text).value_or("")) == "$states.context.StateMachine.Id");
}

std::optional<Callee> callee_of(const State& task) {
  const Integration& call = task.integration;
  const Field& arguments = task.data.arguments;
  if (call.starts_execution() || call.starts_sync_execution()) {
    return named_by(Service::sfn, arguments["StateMachineArn"]);
  }
  if (call.kind == ResourceKind::unknown || call.kind == ResourceKind::lambda_function) {
    return named_by(Service::lambda, task.task.resource);
  }
  const catalogue::CalledService* called = catalogue::find_called_service(call.service);
  if (called == nullptr) return std::nullopt;
  for (std::string_view paths = called->resource_parameters; !paths.empty();) {
    const std::vector<Field> found = parameters_at(arguments, document::take_listed(paths));
    if (!found.empty()) return named_by(called->service, found.front());
  }
  // A batch of DynamoDB has its tables as keys.
  const std::vector<Field> tables = arguments["RequestItems"].parts();
  return Callee{.service = called->service, .text = tables.empty() ? "" : tables.front().key()};
}

std::string_view resource_name_in(std::string_view text) {
  const bool is_address = text.starts_with("arn:") || text.starts_with("https://") || text.starts_with("http://") ||
                          text.contains(":function:");
  for (;;) {
    const std::string_view part = take_part(text);
    if (!text.empty() && document::is_among(part, "function stateMachine table task-definition job-definition"))
      return take_part(text);
    if (!is_address || text.empty()) return part;
  }
}

}  // namespace flowquota::asl
