#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "analysis/load/series/cells.hpp"
#include "analysis/load/series/points.hpp"
#include "document/amounts.hpp"

namespace flowquota::analysis {
namespace {

using document::Node;

class MetricReader {
 public:
  PointsRead read(const Node& root) {
    add_any(root);
    if (is_sound_) return std::move(points_);
    return std::unexpected{"Each point needs a timestamp and a count. Ask CloudWatch for the statistic Sum."};
  }

 private:
  // The tree's depth is bounded by its reader.
  void add_any(const Node& node) {
    if (node.is_array()) return add_list(node);
    if (node["Timestamp"]) add(node["Timestamp"], node["Sum"] ? node["Sum"] : node["SampleCount"]);
    if (node["Timestamps"]) add_result(node);
    for (const std::string_view list : {"Datapoints", "MetricDataResults"}) {
      if (node[list].is_array()) add_list(node[list]);
    }
  }

  /// A query for [Timestamp, Sum] leaves pairs, and one for [Timestamps, Values] a pair of lists.
  void add_list(const Node& list) {
    if (list.size() == 2) {
      const Node& first = list.front();
      const Node& second = *std::next(list.begin());
      if (first.is_string() || first.is_number()) return second.is_string() ? add(second, first) : add(first, second);
      const auto holds_times = [](const Node& node) { return node.is_array() && !node.empty() && is_all_text(node); };
      if (holds_times(first)) return add_columns(first, second);
      if (holds_times(second)) return add_columns(second, first);
    }
    for (const Node& element : list) add_any(element);
  }

  static bool is_all_text(const Node& list) { return std::ranges::all_of(list, &Node::is_string); }

  /// Of the pages of one result, the last says whether more are to come.
  void add_result(const Node& result) {
    const bool is_same = !id_ || id_ == result["Id"].text();
    const std::string_view status = result["StatusCode"].text();
    if (is_same) points_.is_partial = !status.empty() && status != "Complete";
    if (result["Timestamps"].empty()) return;
    points_.has_other_series = points_.has_other_series || !is_same;
    if (!is_same) return;
    id_ = result["Id"].text();
    add_columns(result["Timestamps"], result["Values"]);
  }

  void add_columns(const Node& times, const Node& counts) {
    const Node& values = counts.elements();
    auto value = values.begin();
    for (const Node& time : times.elements()) add(time, value == values.end() ? Node::missing() : *value++);
  }

  void add(const Node& time, const Node& count) {
    const auto seconds = read_moment(time.is_string() ? time.text() : time.source(), {});
    const auto amount = count.is_string() ? document::read_amount(count.text()) : count.number();
    is_sound_ = is_sound_ && seconds && amount;
    points_.list.push_back({.seconds = seconds.value_or(0), .count = amount.value_or(0)});
  }

  Points points_;
  std::optional<std::string_view> id_;
  bool is_sound_ = true;
};

}  // namespace

PointsRead read_metric_points(const Node& root) { return MetricReader{}.read(root); }

}  // namespace flowquota::analysis
