#include "analysis/learn/executions.hpp"

#include <algorithm>

#include "analysis/history/ending.hpp"

namespace flowquota::analysis {
namespace {

const Rule kUnreadable{{.id = "history-unreadable",
                        .level = Level::risk,
                        .summary = "A text that was given as a history is none, so nothing was learned from it."}};
const Rule kOtherWorkflow{{.id = "history-of-other-workflow",
                           .level = Level::risk,
                           .summary = "A history's states are not those of the workflow, so it was left out."}};
const Rule kOtherVersion{{.id = "history-of-other-version",
                          .level = Level::risk,
                          .summary = "A history has some states that the workflow does not have.",
                          .unchecked = true}};
const Rule kCut{{.id = "history-learned-in-part",
                 .level = Level::risk,
                 .summary = "A history lacks pages or an end, so what was learned from it may be too low.",
                 .unchecked = true}};
const Rule kEndedBadly{{.id = "history-ended-badly",
                        .level = Level::note,
                        .summary = "Says how and where an execution that was learned from ended."}};

/// A log may hold thousands of executions, and they would all say the same.
constexpr std::size_t kMostFindings = 20;

class Reader {
 public:
  Reader(const HasRow& has_row, const catalogue::Quotas& quotas, Learned& learned)
      : has_row_{has_row}, quotas_{quotas}, learned_{learned} {}

  void read(std::size_t index, std::string_view text, Host& host) {
    Findings faults;  // their words may quote the text
    const document::Paste& paste = executions_.pastes.emplace_back(document::read_paste(text, host, faults));
    if (!is_history(*paste.root)) {
      const bool is_broken = paste.syntax == document::Syntax::json && faults.has(Level::refused);
      report(kUnreadable, {.history = index},
             say("Nothing was learned from history {}, because it {}.", index + 1,
                 is_broken ? "is not whole JSON: it may have been cut off" : "holds no history events"),
             "Give the whole output of aws stepfunctions get-execution-history, or of aws swf "
             "get-workflow-execution-history.");
      return;
    }
    std::vector<EventLog> logs = read_event_logs(*paste.root);
    for (std::size_t number = 0; number < logs.size(); ++number) {
      const std::string name =
          logs.size() == 1 ? say("History {}", index + 1) : say("Execution {} of history {}", number + 1, index + 1);
      Findings unused;
      consider({.text = index, .history = read_history(std::move(logs[number]), quotas_, unused)}, name);
    }
  }

  Executions take() { return std::move(executions_); }

 private:
  void add_finding(const Rule& rule, std::string_view sentence, std::string_view advice) {
    if (&rule == &kUnreadable || rule.unchecked) learned_.is_partial = true;
    const bool is_news = std::ranges::count(learned_.findings.all(), &rule, &Finding::rule) == 0;
    if (is_news || learned_.findings.all().size() < kMostFindings) {
      learned_.findings.add(rule, std::nullopt, "{}", sentence).advise("{}", advice);
    }
  }

  void report(const Rule& rule, LearnedHistory entry, std::string sentence, std::string_view advice = {}) {
    add_finding(rule, sentence, advice);
    entry.sentence = std::move(sentence);
    learned_.histories.push_back(std::move(entry));
  }

  void consider(Execution execution, std::string_view name) {
    const History& history = execution.history;
    LearnedHistory entry{.history = execution.text,
                         .events = history.event_count(),
                         .ending = std::string{history.ending()},
                         .truncated = !history.is_whole()};
    double known = 0;
    std::vector<std::string_view> strangers;
    for (const HistoryRow& row : history.rows) {
      // An SWF timer has no name to tell it by.
      if (!row.is_step || (history.outline && row.name == row.type)) continue;
      if (has_row_(row)) {
        known += 1;
      } else {
        strangers.push_back(row.name);
      }
    }
    if (history.log.clash) {
      report(kUnreadable, entry, say("{} was left out, because its events belong to several executions.", name),
             "Give each as a history of its own.");
    } else if (known == 0 && strangers.empty()) {
      report(kUnreadable, entry, say("{} was left out, because it enters no state.", name));
    } else if (known <= static_cast<double>(strangers.size())) {
      report(kOtherWorkflow, entry,
             say("{} was left out, because it is of another workflow: this one has no {}.", name,
                 in_quotes(strangers.front())),
             "Choose the state machine that it belongs to, or give a history of this one.");
    } else {
      if (!strangers.empty()) {
        add_finding(kOtherVersion,
                    say("{} may be of another version of this workflow: it ran {}, which this one does not have.", name,
                        in_quotes(strangers.front())),
                    "Check that the learned values still hold.");
      }
      entry.used = true;
      describe(history, name, std::move(entry));
      executions_.all.push_back(std::move(execution));
    }
  }

  void describe(const History& history, std::string_view name, LearnedHistory entry) {
    const std::string how = describe_bad_ending(history);
    const std::string events = counted(history.event_count(), "event");
    if (!how.empty()) entry.state = history.last_state;
    if (!history.is_whole()) {
      report(kCut, entry, say("{} is truncated, so the counts learned from it may be too low.", name),
             "Give all its pages: run the AWS CLI without --max-items and --no-paginate.");
    } else if (history.ending().empty()) {
      report(kCut, entry,
             say("{} stops after {} without an end, so the counts learned from it may be too low.", name, events),
             "Give a history of an execution that has finished.");
    } else if (history.hit_history_limit(quotas_)) {
      report(kEndedBadly, entry, say("{} was ended by the history limit, after {}.", name, events));
    } else if (!how.empty()) {
      report(kEndedBadly, entry, say("{} {}, after {}.", name, how, events));
    } else {
      entry.sentence = say("{} ran to its end in {}.", name, events);
      learned_.histories.push_back(std::move(entry));
    }
  }

  const HasRow& has_row_;
  const catalogue::Quotas& quotas_;
  Learned& learned_;
  Executions executions_;
};

}  // namespace

Executions read_executions(std::span<const std::string_view> texts, const HasRow& has_row,
                           const catalogue::Quotas& quotas, Host& host, Learned& learned) {
  Reader reader{has_row, quotas, learned};
  for (std::size_t index = 0; index < texts.size(); ++index) reader.read(index, texts[index], host);
  return reader.take();
}

}  // namespace flowquota::analysis
