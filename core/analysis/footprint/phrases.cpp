#include "analysis/footprint/phrases.hpp"

#include "base/wording.hpp"

namespace flowquota::analysis {
namespace {

std::string one_amount(double amount, Measure measure) {
  switch (measure) {
    case Measure::events:
      return counted(amount, "event");
    case Measure::transitions:
      return counted(amount, "transition");
    case Measure::seconds:
      return readable_duration(amount);
    case Measure::children:
      return counted(amount, "child execution");
    case Measure::bytes:
      return counted(amount, "byte");
    case Measure::open_activities:
      return counted(amount, "open activity", "open activities");
    case Measure::open_timers:
      return counted(amount, "open timer");
    case Measure::open_children:
      return counted(amount, "open child", "open children");
    default:
      return counted(amount, "visit");
  }
}

/// "The loop Check > Pause", "The Map "Rows"".
std::string subject_of(const Flow& flow, const Quantity& quantity) {
  const Step& step = flow.steps[quantity.step];
  if (quantity.setting == Setting::visits && step.shape != Shape::repeat)
    return say("The loop {}", label_of(flow, quantity));
  return say("The {} {}", step.type == "fanOut" ? "fan-out" : step.type, in_quotes(step.name));
}

/// How the values that are missing could lower a ceiling.
std::string proviso_of(const Flow& flow, const Ceiling& ceiling) {
  if (!ceiling.rests_on_stand_ins || ceiling.max <= 1) return {};
  if (ceiling.limit.measure == Measure::bytes) return ", and fewer if the data is larger than the text shows";
  if (ceiling.limit.measure == Measure::seconds) return ", and fewer once every step's time is counted";
  if (ceiling.other_count == kNone) return ", and fewer if other loops or Maps repeat too";
  const Step& other = flow.steps[ceiling.other_count];
  return say(other.shape == Shape::fan_out ? ", and fewer if {} gets more than one item" : ", and fewer if {} repeats",
             in_quotes(other.name));
}

std::string cause_of(const Flow& flow, const Quantity& count, const Ceiling& ceiling) {
  const Limit& limit = ceiling.limit;
  const bool is_loop = count.setting == Setting::visits;
  if (limit.quota == QuotaId::sfn_payload_bytes) {
    const Step& map = flow.steps[count.step];
    const bool carries_items = map.settings.item_bytes.is_bounded() && !map.state->map.reader;
    std::string sizes =
        carries_items ? say("item has {}", amount_in_words(map.settings.item_bytes, Measure::bytes)) : "";
    if (count.bytes_each.min > 1)
      sizes +=
          say("{}result has {}", carries_items ? ", each " : "", amount_in_words(count.bytes_each, Measure::bytes));
    // The limit may be reached elsewhere, such as in the input, and these sizes would then not explain it.
    const double each = (carries_items ? map.settings.item_bytes.min : 0) + count.bytes_each.min + 1;
    const bool explains =
        each * (ceiling.max + 1) >= limit.safe / 2 && count.bytes_each.min * ceiling.max <= limit.safe;
    if (!sizes.empty() && explains) return say("Each {}, and a payload holds {}.", sizes, limit.safe);
  }
  if (limit.measure != Measure::events) return say("More would pass {}.", limit_in_words(flow, limit));
  std::string room = limit.is_advice ? "AWS advises a history of at most" : "a history holds";
  if (limit.execution != 0)
    room = say("the history of each child of {} holds", in_quotes(flow.steps[flow.blocks[limit.execution].owner].name));
  const bool has_time = is_loop && ceiling.least_seconds >= 1 && ceiling.least_seconds < kUnbounded;
  return say("Each {} adds {}, and {} {}.{}", is_loop ? "iteration" : "item",
             amount_in_words(count.events_each, Measure::events), room, limit.safe,
             has_time ? say(" That can take as little as {}.", readable_duration(ceiling.least_seconds)) : "");
}

std::string count_ceiling(const Flow& flow, const Quantity& count, const Ceiling& ceiling) {
  const bool is_loop = count.setting == Setting::visits;
  std::string most = is_loop ? say("run at most {}", counted(ceiling.max, "time"))
                             : say("take at most {}", counted(ceiling.max, "item"));
  most = say("{} {}", ceiling.limit.is_advice ? "should" : "can", most);
  if (ceiling.max == 0) most = is_loop ? "has no room for even one iteration" : "has no room for even one item";
  return say("{} {}{}. {}", subject_of(flow, count), most, proviso_of(flow, ceiling), cause_of(flow, count, ceiling));
}

std::string value_ceiling(const Flow& flow, const Quantity& value, const Ceiling& ceiling) {
  std::string most =
      say("{} at most {}", value.setting == Setting::result_bytes ? "return" : "output", counted(ceiling.max, "byte"));
  if (value.setting == Setting::seconds) most = say("take at most {}", readable_duration(ceiling.max));
  if (value.setting == Setting::retries) most = say("make at most {}", counted(ceiling.max, "retry", "retries"));
  return say("{} may {}, to stay within {}.", subject_of(flow, value), most, limit_in_words(flow, ceiling.limit));
}

}  // namespace

std::string amount_in_words(Range amount, Measure measure) {
  // Uncapped back-off, or counts nested deep, soon outgrow any number: 100,000 days are enough to say.
  const double largest_named = measure == Measure::seconds ? 8.64e9 : 1e15;
  if (amount.max > largest_named) amount = {std::min(amount.min, largest_named), kUnbounded};
  std::string least = one_amount(amount.min, measure);
  if (!amount.is_bounded()) return say("at least {}", least);
  if (amount.is_exact()) return least;
  const std::string most = one_amount(amount.max, measure);
  if (least == most) return least;
  return say("{} to {}", measure == Measure::seconds ? least : readable_number(amount.min), most);
}

std::string limit_in_words(const Flow& flow, const Limit& limit) {
  const std::string amount = one_amount(limit.safe, limit.measure);
  std::string words = say("the limit of {}", amount);
  if (!limit.quota) words = say("the workflow's TimeoutSeconds of {}", amount);
  if (limit.quota == QuotaId::sfn_express_seconds) words = say("the Express limit of {}", amount);
  if (limit.quota && catalogue::record_of(*limit.quota).service != catalogue::Service::sfn &&
      flow.service != Service::swf)
    words = say("the quota {}, which is {}", in_quotes(catalogue::record_of(*limit.quota).title),
                catalogue::record_of(*limit.quota).unit == catalogue::Unit::seconds ? readable_duration(limit.safe)
                                                                                    : readable_number(limit.safe));
  if (limit.quota == QuotaId::sfn_map_run_items) words = "the limit of what a Map Run reads";
  if (limit.quota == QuotaId::sfn_http_task_seconds) words = say("the HTTP Task limit of {} s", limit.safe);
  if (limit.measure == Measure::events)
    words = say("the {} {} history events", limit.is_advice ? "advised" : "limit of", limit.safe);
  if (open_quota_of(limit.measure)) words = say("the limit of {} open at once", limit.safe);
  if (limit.execution == 0) return words;
  return say("{} in each child of {}", words, in_quotes(flow.steps[flow.blocks[limit.execution].owner].name));
}

std::string label_of(const Flow& flow, const Quantity& quantity) {
  constexpr std::size_t kMostNames = 5;
  std::string label;
  for (std::size_t index = 0; index < std::min(quantity.members.size(), kMostNames + 1); ++index) {
    label += say(index == 0 ? "{}" : " > {}", index == kMostNames ? "…" : flow.steps[quantity.members[index]].name);
  }
  return label;
}

std::string ceiling_in_words(const Flow& flow, const Quantity& quantity, const Ceiling& ceiling) {
  return say("{}{}",
             quantity.is_count() ? count_ceiling(flow, quantity, ceiling) : value_ceiling(flow, quantity, ceiling),
             quantity.only_on_errors ? " It runs only when a Catch fires." : "");
}

}  // namespace flowquota::analysis
