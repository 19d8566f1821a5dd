#include "analysis/error_message/cause.hpp"

#include <algorithm>
#include <utility>

#include "analysis/error_message/callee.hpp"
#include "analysis/error_message/looks.hpp"
#include "analysis/error_message/signs.hpp"
#include "analysis/error_message/words.hpp"
#include "catalogue/quota_wording.hpp"
#include "document/json_tokens.hpp"
#include "document/scanning.hpp"

namespace flowquota::analysis {
namespace {

using catalogue::QuotaRecord;

// An error shows no workflow, so nothing can be said to fit.
const Rule kErrorOfQuota{{.id = "error-of-quota",
                          .level = Level::note,
                          .summary = "A pasted error points to this quota.",
                          .unchecked = true}};
const Rule kErrorOfOtherService{{.id = "error-of-other-service",
                                 .level = Level::note,
                                 .summary = "A pasted error comes from a limit of some other service.",
                                 .unchecked = true}};
const Rule kErrorWithoutQuota{{.id = "error-without-quota",
                               .level = Level::note,
                               .summary = "A pasted error is recognised, but points to no one published quota.",
                               .unchecked = true}};

/// Of a longer log, the end is searched. That is enough for an error that repeats a whole definition.
constexpr std::size_t kMostBytes = std::size_t{2} * 1024 * 1024;
constexpr int kMostThrottledLines = 200;

/// AWS's figure would mislead where each resource has its own.
std::string describe_quota(const QuotaRecord& record, const catalogue::Quotas& quotas) {
  const std::string value = describe_value(record.key, quotas);
  if (!record.setting.empty()) {
    return say("\"{}\". {}{}", record.title, catalogue::describe_raising(record.key),
               record.unit == catalogue::Unit::seconds ? say(" It can be at most {}.", value) : "");
  }
  return say("\"{}\": {}{}, per {}. {}", record.title, value,
             record.is_regional() ? say(" in {}", quotas.region().code) : "", record.scope,
             catalogue::describe_raising(record.key));
}

class Explainer {
 public:
  Explainer(std::string_view text, const catalogue::Quotas& quotas, Findings& findings)
      : skipped_{static_cast<std::uint32_t>(text.size() - std::min(text.size(), kMostBytes))},
        part_{text.substr(skipped_)},
        words_{text, part_},
        quotas_{quotas},
        findings_{findings} {}

  std::vector<ErrorCause> explain() {
    for (const Sign& sign : all_signs()) explain_sign(sign);
    explain_length();
    explain_throttling();
    if (causes_.empty()) explain_plain_error();
    return std::move(causes_);
  }

 private:
  const Callee& callee() {
    if (!callee_) callee_ = find_callee(words_);
    return *callee_;
  }

  [[nodiscard]] bool is_explained(Span span) const {
    return std::ranges::any_of(explained_, [span](Span other) { return span.from < other.to && other.from < span.to; });
  }

  /// An error's name and its message often say the same thing, and must not be explained twice.
  void mark_explained(std::string_view phrases) {
    for (; !phrases.empty(); document::take(phrases, 1)) {
      if (const auto span = words_.find(document::take(phrases, phrases.find('|')))) explained_.push_back(*span);
    }
  }

  void explain_sign(const Sign& sign) {
    const auto span = words_.find(sign.phrases);
    if (!span || is_explained(*span) || (!sign.with.empty() && !words_.find(sign.with))) return;
    if (!sign.one_of_several) mark_explained(sign.phrases);
    if (sign.is_common && callee().is_another_service()) {
      add_other_service(*span, callee().service);
    } else if (sign.quota) {
      add_quota(*span, *sign.quota, sign.calculator, sign.advice, sign.service);
    } else {
      add_plain({.span = *span, .service = std::string{sign.service}, .calculator = sign.calculator}, sign.advice);
    }
  }

  /// "Value '…' at 'input' failed to satisfy constraint: Member must have length less than or equal to 262144", or
  /// "size".
  void explain_length() {
    const auto span = words_.find("failed to satisfy constraint");
    const auto limit =
        document::number_in(words_.word_after("length less than or equal to|size less than or equal to"));
    if (!span || !limit) return;
    const std::string_view field = words_.word_before(*span);
    if (callee().is_another_service()) {
      add_other_service(*span, callee().service);
      return;
    }
    for (const LengthSign& sign : all_length_signs()) {
      const bool is_possible = callee().service.empty() || callee().service == service_of(sign.quota);
      if (is_possible && document::is_among(field, sign.fields) &&
          *limit == static_cast<double>(quotas_.limit(sign.quota))) {
        if (sign.quota == QuotaId::sfn_payload_bytes) {
          add_quota(*span, sign.quota, "dryRun",
                    say("Keep the large part of {} in S3, and pass its key.", in_quotes(field)));
        } else {
          add_quota(*span, sign.quota, "names", say("Shorten the field {}.", in_quotes(field)));
        }
        return;
      }
    }
    add_plain(
        {.span = *span, .service = callee().service, .calculator = "names"},
        say("The API takes at most {} in the field {}. Such a limit cannot be raised.", *limit, in_quotes(field)));
  }

  /// A log may show several calls, so each line is tried alone before the text as a whole.
  void explain_throttling() {
    const auto first = words_.find(kThrottlingPhrases);
    if (!first) return;
    bool is_named = false;
    int lines = 0;
    for (std::string_view rest = part_; !rest.empty() && lines < kMostThrottledLines;) {
      const Words line = words_.only(document::take_line(rest));
      const auto span = line.find(kThrottlingPhrases);
      if (!span || is_explained(*span)) continue;
      ++lines;
      if (const Callee named = find_callee(line); named.bucket || named.is_another_service()) {
        add_throttling(*span, named);
        is_named = true;
      }
    }
    if (!is_named && !is_explained(*first) && (causes_.empty() || callee().bucket)) add_throttling(*first, callee());
  }

  void explain_plain_error() {
    for (const PlainSign& sign : all_plain_signs()) {
      if (const auto span = words_.find(sign.phrases)) {
        add_plain({.span = *span, .service = std::string{sign.service}}, sign.message);
        return;
      }
    }
    if (const auto span = find_error_mark(part_)) {
      add_plain({.span = {.from = skipped_ + span->from, .to = skipped_ + span->to}},
                "This looks like an error message, but it points to no quota that is known here.")
          .advise("If a limit is behind it, paste more of it: the error's name, its cause and the call that failed.");
    }
  }

  /// False when the words point to none of the service's rows.
  bool add_called_service(Span span, std::string_view service) {
    if (std::ranges::any_of(
            causes_, [&](const ErrorCause& cause) { return cause.calculator == "load" && cause.service == service; }))
      return true;
    bool is_found = false;
    for (const ThrottleSign& sign : all_throttle_signs()) {
      if (sign.service != service || (!sign.phrases.empty() && !words_.find(sign.phrases))) continue;
      add_quota(span, sign.quota, "load",
                is_found ? "The message does not say which of the two it was."
                         : "Give the Task a Retry that names this error, with back-off and jitter, and lower the "
                           "MaxConcurrency of any Map around it. A load that stays over the limit needs a higher one.");
      is_found = true;
      if (!sign.one_of_several) break;
    }
    return is_found;
  }

  void add_throttling(Span span, const Callee& callee) {
    if (callee.is_another_service()) {
      if (!add_called_service(span, callee.service)) add_other_service(span, callee.service);
    } else if (callee.bucket) {
      add_bucket(callee.span, *callee.bucket);
    } else if (words_.find("StartSyncExecution")) {
      add_plain(
          {.span = span, .service = std::string{kStepFunctions}},
          "StartSyncExecution has no published quota: its capacity follows sustained load. Raise the rate gradually.");
    } else if (words_.find("TooManyRequestsException")) {
      add_plain({.span = span, .service = "Lambda"}, "The text names no service. This error is most often Lambda's.");
      add_called_service(span, "Lambda");
    } else {
      add_plain(
          {.span = span, .service = callee.service, .calculator = "rate"},
          "A call was throttled, but the text does not say which, and each API has its own quota. Paste the whole "
          "stack trace, or look at the CloudWatch metric ThrottledEvents by APIName.");
    }
  }

  void add_bucket(Span span, QuotaId bucket) {
    constexpr std::string_view kAdvice = "Call it less often, or ask for more. Retries help only with a short burst.";
    if (bucket != QuotaId::sfn_api_start_execution) {
      add_quota(span, bucket, "rate", kAdvice);
    } else {
      add_quota(span,
                words_.find("Express$") && !words_.find("node_modules/express")
                    ? QuotaId::sfn_api_start_express_execution
                    : bucket,
                "load", "A refused start is lost unless it is retried: pace the starts, or put a queue before them.");
    }
    if (const auto own = catalogue::record_of(bucket).per_execution) {
      add_quota(span, *own, "rate", "This applies too, if the calls are for one execution.");
    }
  }

  void add_quota(Span span, QuotaId quota, std::string_view calculator, std::string_view advice,
                 std::string_view service = {}) {
    if (std::ranges::any_of(causes_, [quota](const ErrorCause& cause) { return cause.quota == quota; })) return;
    const QuotaRecord& record = catalogue::record_of(quota);
    if (service.empty()) service = service_of(quota);
    const bool is_alternative = !causes_.empty() && causes_.back().quota && causes_.back().span.from == span.from;
    causes_.push_back({.span = span, .quota = quota, .service = std::string{service}, .calculator = calculator});
    const std::string_view opening = is_alternative ? "It may also be" : "This points to";
    findings_.add(kErrorOfQuota, span, "{} the {} quota {}", opening, service, describe_quota(record, quotas_))
        .against(quota)
        .advise("{}", advice);
  }

  void add_other_service(Span span, std::string_view service) {
    // A guess or a description goes into the sentence only.
    const std::string name{
        document::is_lower(service.front()) && service.contains(' ') ? "" : service.substr(0, service.find(','))};
    if (std::ranges::any_of(causes_, [&](const ErrorCause& cause) { return !cause.quota && cause.service == name; }))
      return;
    causes_.push_back({.span = span, .service = name});
    findings_.add(kErrorOfOtherService, span, "This is a limit of {}, not a quota of Step Functions or SWF.", service)
        .advise(
            "Look it up under that service in Service Quotas. If a state was throttled, give it a Retry with "
            "back-off, and lower the MaxConcurrency of any Map around it.");
  }

  Finding& add_plain(ErrorCause cause, std::string_view message) {
    const bool is_other = Callee{.service = cause.service}.is_another_service();
    causes_.push_back(std::move(cause));
    return findings_.add(is_other ? kErrorOfOtherService : kErrorWithoutQuota, causes_.back().span, "{}", message);
  }

  std::uint32_t skipped_;  // bytes at the start
  std::string_view part_;
  Words words_;
  const catalogue::Quotas& quotas_;
  Findings& findings_;
  std::optional<Callee> callee_;
  std::vector<Span> explained_;
  std::vector<ErrorCause> causes_;
};

}  // namespace

std::vector<ErrorCause> explain_error(std::string_view text, const catalogue::Quotas& quotas, Findings& findings) {
  return Explainer{text, quotas, findings}.explain();
}

}  // namespace flowquota::analysis
