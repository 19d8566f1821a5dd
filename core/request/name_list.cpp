#include "request/name_list.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "base/utf8.hpp"
#include "document/digits.hpp"
#include "document/framing.hpp"
#include "document/json_reader.hpp"
#include "document/scanning.hpp"
#include "request/characters.hpp"
#include "request/members.hpp"
#include "request/names.hpp"
#include "request/text.hpp"

namespace flowquota::request {
namespace {

using catalogue::Quotas;
using catalogue::Shape;
using Verdict = CheckedName::Verdict;

const Rule kRoomLeft{{.id = "pattern-room",
                      .level = Level::note,
                      .summary = "How much of its limit a pattern leaves for the parts of unknown length.",
                      .unchecked = true}};
const Rule kNoRoomLeft{{.id = "pattern-without-room",
                        .level = Level::risk,
                        .summary = "A pattern fills its limit before the parts of unknown length are counted."}};
const Rule kNoNames{
    {.id = "no-names", .level = Level::note, .summary = "There is no name to check.", .unchecked = true}};
const Rule kListTooLong{{.id = "name-list-too-long",
                         .level = Level::refused,
                         .summary = "The list of names is longer than flowquota checks at once."}};

constexpr std::size_t kMostBytes = std::size_t{2} * 1024 * 1024;
constexpr std::size_t kMostNames = 100'000;

/// A variable part whose values all look alike, so that one example stands for their length and their characters.
struct KnownPart {
  std::string_view name;
  std::string_view example;
  int times = 1;
};

constexpr KnownPart kKnownParts[] = {
    {.name = "uuid", .example = "00000000-0000-4000-a000-000000000000"},
    {.name = "ulid", .example = "0A", .times = 13},
    {.name = "date", .example = "2030-01-31"},
    {.name = "timestamp", .example = "2030-01-31T09:30:00.000Z"},
    {.name = "epoch", .example = "1", .times = 10},
    {.name = "epochMillis", .example = "1", .times = 13},
    {.name = "account", .example = "1", .times = 12},
    {.name = "md5", .example = "a", .times = 32},
    {.name = "sha1", .example = "a", .times = 40},
    {.name = "sha256", .example = "a", .times = 64},
};

/// One value, and where its first byte is.
struct Entry {
  std::string_view text;
  Span span;

  /// Escapes in a JSON string shift its bytes; then every mark covers the whole value.
  [[nodiscard]] Span span_of(std::size_t from, std::size_t to) const {
    if (span.to - span.from != text.size()) return span;
    return {.from = span.from + static_cast<std::uint32_t>(from), .to = span.from + static_cast<std::uint32_t>(to)};
  }
};

/// Removes `{name}`, `${name}` or `{{name}}` from the start of `text`, and gives the name; else nothing.
std::string_view take_part(std::string_view& text) {
  std::string_view rest = text.substr(text.starts_with('$') ? 1 : 0);
  if (!rest.starts_with('{')) return {};
  const std::string_view closing = rest.starts_with("{{") ? "}}" : "}";
  rest.remove_prefix(closing.size());
  const std::string_view name = rest.substr(0, rest.find_first_of("{}\""));
  if (document::trim(name).empty() || !rest.substr(name.size()).starts_with(closing)) return {};
  text = rest.substr(name.size() + closing.size());
  return document::trim(name);
}

/// Walks one entry, marking its characters and building the value that it stands for.
class NameReader {
 public:
  NameReader(const Entry& entry, const NameKind& kind, std::span<const PartLength> parts, const Quotas& quotas)
      : entry_{entry}, shape_{shape_of(kind.shape)}, parts_{parts}, most_{shape_.most_in(quotas)} {
    for (std::string_view rest = entry.text; !rest.empty();) {
      const std::size_t from = entry.text.size() - rest.size();
      const std::string_view part = kind.listing == Listing::single ? "" : take_part(rest);
      if (part.empty()) take_code_point(rest);
      const std::size_t to = entry.text.size() - rest.size();
      const Standing standing =
          part.empty() ? add_text(entry.text.substr(from, to - from), rest.empty()) : add_part(part);
      if (standing != Standing::allowed) {
        mark(from, to, standing == Standing::illegal ? Mark::Reason::illegal : Mark::Reason::discouraged);
      } else if (name.length > most_) {
        mark(from, to, Mark::Reason::excess);
      }
    }
  }

  CheckedName name;
  std::string value;               // with an example in place of each known part
  std::int64_t hidden_length = 0;  // of the parts that have a length but no example
  bool is_pattern = false;

 private:
  Standing add_text(std::string_view text, bool last) {
    Standing worst = Standing::allowed;
    bool first = value.empty() && hidden_length == 0 && name.open_parts.empty();
    value += text;
    name.length += length_of(text, shape_);
    while (!text.empty()) {
      worst = std::max(worst, standing_of(take_code_point(text), shape_.format, first, last));
      first = false;
    }
    return worst;
  }

  Standing add_part(std::string_view part) {
    constexpr std::size_t kMostDigits = 7;
    is_pattern = true;
    std::optional<std::int64_t> length;
    if (part.size() <= kMostDigits) length = document::read_digits(part);
    for (const PartLength& own : parts_) length = own.name == part ? own.length : length;
    if (length) {
      hidden_length += *length;
      name.length += *length;
      return Standing::allowed;
    }
    const auto* known =
        std::ranges::find_if(kKnownParts, [&](const KnownPart& row) { return same_words(row.name, part); });
    Standing standing = Standing::allowed;
    if (known == std::end(kKnownParts)) {
      name.open_parts.push_back(part);
    } else {
      for (int time = 0; time < known->times; ++time) standing = std::max(standing, add_text(known->example, false));
    }
    return standing;
  }

  void mark(std::size_t from, std::size_t to, Mark::Reason reason) {
    const Span span = entry_.span_of(from, to);
    if (!name.marks.empty() && name.marks.back().reason == reason && name.marks.back().span.to >= span.from) {
      name.marks.back().span.to = span.to;
    } else {
      name.marks.push_back({.span = span, .reason = reason});
    }
  }

  const Entry& entry_;
  const Shape& shape_;
  std::span<const PartLength> parts_;
  std::int64_t most_;
};

/// Blank lines are skipped. Spaces are not trimmed, since AWS would not trim them.
std::vector<Entry> lines_of(const Entry& whole) {
  std::vector<Entry> entries;
  for (std::size_t from = 0; from < whole.text.size();) {
    const std::size_t to = std::min(whole.text.find_first_of("\r\n", from), whole.text.size());
    const std::string_view line = whole.text.substr(from, to - from);
    if (!document::trim(line).empty()) {
      entries.push_back({.text = line, .span = whole.span_of(from, to)});
    }
    from = to + 1;
  }
  return entries;
}

/// A JSON array of strings, as the CLI's `--query` prints; else nothing.
std::vector<Entry> strings_of(const document::Node& list, std::uint32_t offset) {
  std::vector<Entry> entries;
  for (const document::Node& item : list.elements()) {
    if (!item.is_string()) return {};
    entries.push_back(
        {.text = item.text(), .span = {.from = offset + item.span().from + 1, .to = offset + item.span().to - 1}});
  }
  return entries;
}

void report_room(const CheckedName& name, std::int64_t room, Findings& findings) {
  if (name.open_parts.empty() || room < 0) return;
  const std::string parts = name.open_parts.size() == 1 ? in_quotes(name.open_parts.front())
                                                        : say("its {} variable parts together", name.open_parts.size());
  findings.add(room == 0 ? kNoRoomLeft : kRoomLeft, name.span, "There is room for {} in {}, because the rest takes {}.",
               counted(static_cast<double>(room), "character"), parts, name.length);
}

void report_repeat(const Entry& entry, const NameKind& kind, const Quotas& quotas, Findings& findings) {
  Finding& finding = add_repeated_name(entry.text, entry.span, kind.noun, findings);
  if (kind.listing != Listing::unique_for_a_time) return;
  finding.against(QuotaId::sfn_execution_name_reuse_days)
      .advise(
          "A Standard state machine refuses it with ExecutionAlreadyExists until {} days after the first one closes. "
          "Express executions may repeat names.",
          quotas.limit(QuotaId::sfn_execution_name_reuse_days));
}

Verdict verdict_of(const CheckedName& name, const Findings& own) {
  if (own.has(Level::refused)) return Verdict::refused;
  if (own.has(Level::risk)) return Verdict::risk;
  return name.open_parts.empty() ? Verdict::fits : Verdict::open;
}

}  // namespace

std::vector<CheckedName> check_name_list(std::string_view text, const NameKind& kind, std::span<const PartLength> parts,
                                         const Quotas& quotas, Findings& findings) {
  const auto refuse = [&] {
    findings.add(kListTooLong, {}, "This list is too long: flowquota checks at most {} values, or {} bytes, at a time.",
                 kMostNames, kMostBytes);
    return std::vector<CheckedName>{};
  };
  if (text.size() > kMostBytes) return refuse();
  // A fence in the middle of a cause is part of that cause.
  std::string_view content = text;
  document::skip(content, "\uFEFF");
  if (kind.listing != Listing::single || content.starts_with("```")) content = document::unframed(text);
  const auto start = static_cast<std::uint32_t>(content.data() - text.data());
  const Entry whole{.text = content, .span = {.from = start, .to = start + static_cast<std::uint32_t>(content.size())}};
  const auto json = document::read_json(whole.text);
  std::vector<Entry> entries;
  if (kind.listing == Listing::single && !whole.text.empty()) entries = {whole};
  if (kind.listing != Listing::single && json) entries = strings_of(json->root(), start);
  if (entries.empty()) entries = lines_of(whole);
  if (entries.size() > kMostNames) return refuse();
  if (entries.empty()) findings.add(kNoNames, {}, "Type a name, a list of names or a pattern.");

  const Shape& shape = shape_of(kind.shape);
  const std::string label = say("The {}", kind.noun);
  std::unordered_set<std::string_view> seen;
  std::vector<CheckedName> names;
  for (const Entry& entry : entries) {
    NameReader reader{entry, kind, parts, quotas};
    CheckedName& name = reader.name;
    name.span = entry.span;
    Findings own;
    check_text({.label = label,
                .text = reader.value,
                .span = entry.span,
                .partial = reader.hidden_length > 0 || !name.open_parts.empty(),
                .hidden_length = reader.hidden_length},
               shape, quotas, own);
    report_room(name, shape.most_in(quotas) - name.length, own);
    const bool must_differ = kind.listing != Listing::repeatable && !reader.is_pattern;
    if (must_differ && !seen.insert(entry.text).second) report_repeat(entry, kind, quotas, own);
    name.verdict = verdict_of(name, own);
    findings.append(own);
    names.push_back(std::move(name));
  }
  return names;
}

Headline judge_names(std::span<const CheckedName> names, const Findings& findings) {
  Headline headline = judge(findings);
  if (names.empty()) return headline;
  const auto refused = std::ranges::count(names, Verdict::refused, &CheckedName::verdict);
  if (refused > 0 && names.size() > 1) {
    headline.advice = say("{} {}", headline.sentence, headline.advice);
    headline.sentence = say("AWS will refuse {} of these {} values.", refused, names.size());
  }
  return headline.unless_broken(names.size() == 1 ? "It fits." : say("All {} fit.", names.size()),
                                "Whether it fits depends on the length of its variable parts.");
}

}  // namespace flowquota::request
