#include <ranges>

#include "analysis/footprint/size_tracer.hpp"
#include "analysis/footprint/task_times.hpp"

// The part of SizeTracer that measures what a Task sends and gets back.
namespace flowquota::analysis {

/// The catalogue counts what the text shows. What is computed can add as much as the parameter's whole size.
void SizeTracer::check_request(StepId id, PayloadId arguments) {
  const Step& step = flow_.steps[id];
  if (!step.state->data.arguments || step.state->integration.service == "lambda") return;
  for (const asl::TaskDraw& draw : draws_of(step, quotas_).draws) {
    const auto payload_limit = static_cast<double>(quotas_.limit(QuotaId::sfn_payload_bytes));
    if (draw.use != catalogue::Use::size || draw.limit >= payload_limit || draw.basis == catalogue::Basis::unset)
      continue;
    TermId size = payloads_.bytes(draw.amount);
    if (draw.amount_is_guess && draw.row->measure != catalogue::Measure::elements) {
      std::vector<asl::PathStep> path;
      for (const auto name : std::views::split(draw.row->parameter, '.')) {
        if (name.front() == '*') break;
        path.push_back({.names = {std::string{name.begin(), name.end()}}});
      }
      const TermId whole = payloads_[payloads_.select(arguments, path, id)].bytes;
      size = formula_.between(size, whole);
    }
    sizes_.checks.push_back({id, Stage::request, size, draw.quota, draw.limit});
  }
}

/// An assumed output also tells the size of what the function returned, as far as that is in the output.
PayloadId SizeTracer::run_task(StepId id, PayloadId& result) {
  const Step& step = flow_.steps[id];
  const asl::Envelope& envelope = envelope_of(*step.state);
  StateSizes& sizes = sizes_.states[id];
  const PayloadId arguments = arguments_of(id);
  check_request(id, arguments);
  PayloadId sent = kNone;
  if (step.child_executions > 0) {
    const asl::Field& all = step.state->data.arguments;
    const std::vector<asl::PathStep> input{{.names = {"Input"}}};
    sent = all.node().is_object() && !step.state->task.child_input ? payloads_.object({})
                                                                   : payloads_.select(arguments, input, id);
    sizes.child_input = payloads_[sent].bytes;
  }
  const PayloadId payload = payloads_.opaque(payloads_.assumed(id, Setting::result_bytes, payloads_.unknown()));
  const bool has_output = step.settings.output_bytes.is_bounded();
  result = payloads_.enveloped(envelope, payload, sent);
  if (!has_output) result = with_items_from(id, result);
  PayloadId output = output_of(id, step.state->data, result);
  sizes.keeps_result = payloads_.contains(output, result);
  const bool keeps_payload = payloads_.contains(output, payload);
  const bool is_payload = output == payload;
  if (envelope.place != asl::PayloadPlace::none)
    sizes.own_size = is_payload ? Setting::output_bytes : Setting::result_bytes;
  if (step.settings.result_bytes.is_bounded()) sizes.own_size = Setting::result_bytes;

  if (is_payload || has_output) output = as_assumed(id, output);
  if (!step.settings.result_bytes.is_bounded() && (is_payload || (has_output && keeps_payload))) {
    const TermId most = payloads_[output].bytes;
    const PayloadId told = is_payload ? output : payloads_.opaque(payloads_.part_of(id, most));
    result = sizes.keeps_result && !is_payload ? payloads_.opaque(payloads_.part_of(id, most))
                                               : payloads_.enveloped(envelope, told, sent);
  }
  check(id, Stage::result, result);
  return output;
}

}  // namespace flowquota::analysis
