#include "analysis/footprint/overdrafts.hpp"

#include <algorithm>
#include <cmath>

#include "swf/events.hpp"

// Recursion here follows the outline, whose nesting is bounded when it is read.
namespace flowquota::analysis {
namespace {

const Rule kDecisionBurst{
    {.id = "swf-fan-out-empties-bucket",
     .level = Level::risk,
     .summary = "A fan-out or a repeat makes decisions faster than the account's bucket allows."}};

/// How far some steps draw a bucket down, in tokens, with the refill counted in. They are as quick as they can be.
struct Drain {
  double decisions = 0;
  double seconds = 0;
  double from_start = 0;  // the most, over any stretch that starts when they do
  double to_end = 0;      // over any that ends when they do
  double peak = 0;        // over any
};

class RateCheck {
 public:
  RateCheck(const Flow& flow, QuotaId bucket, const catalogue::Quotas& quotas)
      : flow_{flow}, bucket_{bucket}, rate_{quotas.bucket(bucket)} {}

  /// `copies` of the block go in step.
  Drain of_block(BlockId block, double copies, int depth) {
    Drain whole;
    for (StepId id = flow_.blocks[block].first; id < flow_.blocks[block].end; ++id) {
      whole = then(whole, of_step(flow_.steps[id], copies, depth));
      if (copies == 1 && whole.peak > size()) note(id, whole);
    }
    return whole;
  }

  std::optional<Overdraft> found;  // the first

 private:
  [[nodiscard]] double size() const { return static_cast<double>(rate_.size) + 1e-6; }
  [[nodiscard]] double net(const Drain& drain) const {
    return drain.decisions - (rate_.refill_per_second * drain.seconds);
  }

  [[nodiscard]] Drain then(const Drain& first, const Drain& second) const {
    return {.decisions = first.decisions + second.decisions,
            .seconds = first.seconds + second.seconds,
            .from_start = std::max(first.from_start, net(first) + second.from_start),
            .to_end = std::max(second.to_end, net(second) + first.to_end),
            .peak = std::max({first.peak, second.peak, first.to_end + second.from_start})};
  }

  [[nodiscard]] Drain repeated(const Drain& each, double times) const {
    if (times <= 1) return times == 0 ? Drain{} : each;
    const double gain = std::max(0.0, net(each));
    return {.decisions = each.decisions * times,
            .seconds = each.seconds * times,
            .from_start = each.from_start + (gain * (times - 1)),
            .to_end = each.to_end + (gain * (times - 1)),
            .peak = std::max(each.peak, each.to_end + (gain * (times - 2)) + each.from_start)};
  }

  /// Work whose time is not known is taken to let the bucket fill; the footprint asks for that time.
  [[nodiscard]] Drain of_work(const Step& step, double copies) const {
    const double decisions = cost_of(*step.swf_step).decision == bucket_ ? copies : 0;
    const Range work = step.settings.seconds;
    const double seconds = (work.is_bounded() ? work.min : size() / rate_.refill_per_second) +
                           (step.transitions * flow_.transition_seconds);
    const Drain attempt = then({decisions, 0, decisions, decisions, decisions}, {.seconds = seconds});
    const Drain pause{.seconds = step.swf_step->backoff_seconds};
    return then(repeated(then(attempt, pause), step.settings.retries.min), attempt);
  }

  Drain of_step(const Step& step, double copies, int depth) {
    if (step.inner.empty()) return of_work(step, copies);
    if (step.shape == Shape::repeat)
      return repeated(of_block(step.inner.front(), copies, depth),
                      std::max(step.settings.visits.min, step.settings.visits.max == 0 ? 0.0 : 1.0));
    if (step.shape == Shape::fan_out) return of_fan_out(step, copies, depth);
    // At worst, the branches all draw the most at the same moment.
    Drain sum;
    for (const BlockId block : step.inner) {
      const Drain branch = of_block(block, copies, depth);
      sum = {sum.decisions + branch.decisions, std::max(sum.seconds, branch.seconds),
             sum.from_start + branch.from_start, sum.to_end + branch.to_end, sum.peak + branch.peak};
    }
    return sum;
  }

  Drain of_fan_out(const Step& step, double copies, int depth) {
    // A last, narrower wave doubles the work at each level, so deep inside it counts as a full one.
    constexpr int kCarefulDepth = 3;
    const double items = step.settings.items.min;
    const double width = std::min(items, step.spread.concurrency.max);
    if (items == 0) return {};
    const double waves = std::floor(items / width);
    const double rest = items - (waves * width);
    const Drain wave = of_block(step.inner.front(), copies * width, depth + 1);
    const Drain full = repeated(wave, waves);
    if (rest == 0) return full;
    return then(full, depth < kCarefulDepth ? of_block(step.inner.front(), copies * rest, depth + 1) : wave);
  }

  void note(StepId id, const Drain& drain) {
    if (found) return;
    found = {.step = id, .bucket = bucket_, .tokens = std::ceil(drain.peak)};
    if (flow_.steps[id].shape == Shape::fan_out) found->width = widest(flow_.steps[id]);
  }

  /// The widest that this fan-out can be and not empty a full bucket; 0 when even one at a time does.
  double widest(Step fan_out) {
    double fits = 0;
    for (double too_wide = std::min(fan_out.settings.items.min, fan_out.spread.concurrency.max) + 1;
         too_wide - fits > 1;) {
      const double width = std::floor((fits + too_wide) / 2);
      fan_out.spread.concurrency = exactly(width);
      (of_fan_out(fan_out, 1, 0).peak > size() ? too_wide : fits) = width;
    }
    return fits;
  }

  const Flow& flow_;
  QuotaId bucket_;
  catalogue::BucketRate rate_;
};

}  // namespace

std::vector<Overdraft> find_overdrafts(const Flow& flow, const catalogue::Quotas& quotas) {
  if (flow.service != Service::swf) return {};
  std::vector<QuotaId> buckets;
  for (const Step& step : flow.steps) {
    const std::optional<QuotaId> bucket = cost_of(*step.swf_step).decision;
    if (bucket && std::ranges::count(buckets, *bucket) == 0) buckets.push_back(*bucket);
  }
  std::vector<Overdraft> overdrafts;
  for (const QuotaId bucket : buckets) {
    RateCheck check{flow, bucket, quotas};
    check.of_block(0, 1, 0);
    if (check.found) overdrafts.push_back(*check.found);
  }
  return overdrafts;
}

void report_overdrafts(std::span<const Overdraft> overdrafts, const Flow& flow, const catalogue::Quotas& quotas,
                       Findings& findings) {
  for (const auto& [id, bucket, tokens, width] : overdrafts) {
    const Step& step = flow.steps[id];
    const catalogue::QuotaRecord& record = catalogue::record_of(bucket);
    const catalogue::BucketRate rate = quotas.bucket(bucket);
    findings
        .add(kDecisionBurst, step.span,
             "{} makes {} more decisions than the account's bucket {} allows: that holds {}, and refills at {} a "
             "second. {}.",
             in_quotes(step.name), tokens - static_cast<double>(rate.size), in_quotes(record.title), rate.size,
             rate.refill_per_second, record.when_exceeded)
        .against(bucket)
        .measuring(tokens, rate.size)
        .about(step.name)
        .advise("{} A decider that retries at once only adds events.",
                width > 0 ? say("Keep at most {} open at once.", width) : "Wait on a timer between them.");
  }
}

}  // namespace flowquota::analysis
