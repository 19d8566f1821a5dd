#include "support/checked_calls.hpp"

#include <cstdlib>
#include <iostream>

#include <nlohmann/json.hpp>

#include "api/api.hpp"
#include "base/json_writer.hpp"
#include "base/utf8.hpp"
#include "base/wording.hpp"
#include "document/scanning.hpp"

namespace flowquota::fuzz {
namespace {

using nlohmann::json;

const json& member(const json& object, const char* key) {
  static const json kAbsent;
  return object.contains(key) ? object[key] : kAbsent;
}

std::int64_t length_of(const json& text) {
  return text.is_string() ? count_utf16_units(text.get_ref<const std::string&>()) : 0;
}

void check_span(const json& item, std::int64_t length) {
  if (!item.contains("from") || (item["from"] >= 0 && item["from"] <= item["to"] && item["to"] <= length)) return;
  require(false, "a span lies within the text", item.dump());
}

void check_spans(const json& reply, std::int64_t length) {
  for (const char* list : {"findings", "machines", "causes", "knobs", "states", "names", "marks", "breaks"}) {
    for (const json& item : member(reply, list)) {
      check_span(item, length);
      if (item.contains("marks")) check_spans(item, length);
    }
  }
}

void check_totals(const json& reply) {
  for (const char* amount : {"events", "transitions", "seconds", "childExecutions"}) {
    const json& bounds = member(reply, amount);
    if (!bounds.contains("min")) continue;
    require(
        bounds["min"].is_number() && bounds["min"] >= 0 && (bounds["max"].is_null() || bounds["min"] <= bounds["max"]),
        "an amount is a range", bounds.dump());
  }
  for (const json& load : member(reply, "loads")) {
    const auto count = [&](const char* name) { return load[name].get<double>(); };
    require(count("offered") == count("completed") + count("rejected") + count("failed"), "all that is offered ends",
            load.dump());
  }
}

/// Offsets count bytes here, as they do in ASCII.
std::string mended(std::string_view text, const json& edits) {
  std::string result;
  std::size_t copied = 0;
  for (const json& edit : edits) {
    const auto from = edit["from"].get<std::size_t>();
    require(from >= copied, "edits are in order and apart", edits.dump());
    result.append(text.substr(copied, from - copied)).append(edit["text"].get_ref<const std::string&>());
    copied = edit["to"].get<std::size_t>();
  }
  return result.append(text.substr(copied));
}

json checked(const std::string& text, std::int64_t length) {
  json reply = json::parse(text, nullptr, false);
  require(reply.is_object(), "the reply is a JSON object in UTF-8", text);
  check_spans(reply, length);
  check_totals(reply);
  for (const json& fix : member(reply, "fixes")) {
    for (const json& edit : member(fix, "edits")) check_span(edit, length);
  }
  return reply;
}

}  // namespace

void call(std::string_view name, std::string_view request) {
  const std::string reply = api::call(name, request);
  // A finding may point into any load's text or series, so the longest string of the request is the bound.
  std::int64_t longest = 0;
  const auto measure = [&](int /*depth*/, json::parse_event_t /*event*/, json& value) {
    longest = std::max(longest, length_of(value));
    return true;
  };
  std::ignore = json::parse(request, measure, false);
  if (is_utf8(request)) checked(reply, longest);
}

void call_with_text(std::string_view name, std::string_view text, std::string_view more_fields) {
  Host bare;
  const std::string request = say(R"({"text":""{}{}})", more_fields.empty() ? "" : ",", more_fields);
  const std::string reply = api::call(name, request, bare, text);
  if (!is_utf8(text) || !is_utf8(more_fields)) return;
  require(!checked(reply, count_utf16_units(text)).contains("requestError"), "text is never a request error", reply);
}

void call_and_mend(std::string_view text, std::string_view more_fields) {
  if (!is_utf8(text)) return;
  const json reply =
      checked(api::call("answer", say(R"({"text":{},{}})", json_string(text), more_fields)), count_utf16_units(text));
  require(!reply.contains("requestError"), "text is never a request error", reply.dump());
  // The fixes are for one machine, and leave the others as they are.
  if (count_utf16_units(text) != std::ssize(text) || reply["machines"].size() + reply["unread"].size() > 1) return;
  for (const json& fix : reply["fixes"]) {
    const std::string result = mended(text, fix["edits"]);
    if (fix["enough"] != true) continue;
    const json after = json::parse(api::call("check", say(R"({"text":{}})", json_string(result))));
    require(after["headline"]["verdict"] != "refused", "a fix that is enough is accepted", result);
  }
}

void call_with_files(std::string_view name, std::string_view input, std::string_view more_fields) {
  if (!is_utf8(input)) return;
  constexpr std::string_view kMark = "=== ";
  json files = json::object();
  std::string path = "template.json";
  for (std::string_view rest = input; !rest.empty();) {
    const std::string_view line = document::take_line(rest);
    if (line.starts_with(kMark) && line.size() > kMark.size()) {
      path = line.substr(kMark.size());
    } else {
      files[path] = files.value(path, "").append(line).append("\n");
    }
  }
  const std::string text =
      api::call(name, say(R"({"files":{}{}{}})", files.dump(), more_fields.empty() ? "" : ",", more_fields));
  const json reply = checked(text, count_utf16_units(input) + 1);
  require(!reply.contains("requestError"), "files are never a request error", text);
  for (const char* list : {"findings", "machines", "unread", "states"}) {
    for (const json& item : member(reply, list)) {
      if (!item.contains("from")) continue;
      require(item.contains("file") && files.contains(item["file"]), "a span names a given file", item.dump());
      check_span(item, length_of(files[item["file"].get<std::string>()]));
    }
  }
}

void dry_run(std::string_view text, std::string_view input) {
  call_with_text("dryRun", text,
                 say(R"("input":{},"type":"STANDARD","history":true,"quotas":{"sfn.historyEvents":{"limit":200}})",
                     json_string(input)));
}

void require(bool holds, std::string_view claim, std::string_view evidence) {
  if (holds) return;
  std::cerr << "Broken: " << claim << '\n' << evidence << '\n';
  std::abort();
}

bool is_utf8(std::string_view text) { return json::accept(json_string(text)); }

}  // namespace flowquota::fuzz
