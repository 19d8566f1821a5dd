#include "project/survey.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "base/utf8.hpp"
#include "document/scanning.hpp"
#include "document/wrappers.hpp"

// web/engine/project-files.ts has coarser forms of the tests on a file's name and text.
namespace flowquota::project {
namespace {

using document::Node;
using document::Search;
using document::Value;

const Rule kTooLarge{{.id = "project-too-large",
                      .level = Level::refused,
                      .summary = "There are more files, or more bytes in them, than flowquota takes."}};

bool is_terraform(const File& file) {
  std::string_view name = file.name();
  if (name.ends_with(".json")) name.remove_suffix(5);
  return name.ends_with(".tf") || name.ends_with(".tofu");
}

/// In any case, as Windows may have saved it.
bool is_searched(const File& file) {
  const std::string_view extension = file.name().substr(std::min(file.name().rfind('.'), file.name().size()));
  return document::is_among(document::in_lower_case(extension),
                            ".json .yaml .yml .template .asl .tftpl .tpl .tmpl .j2 .jinja .jinja2");
}

bool mentions(const File& file, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return file.text.contains(word); });
}

bool is_named_as_service(const File& file) {
  return file.name().starts_with("serverless") && file.text.contains("service");
}

bool is_named_as_definition(const File& file) { return file.name().contains(".asl.") || file.name().ends_with(".asl"); }

bool declares_resource(const File& file) {
  return mentions(file, {"StepFunctions::StateMachine", "Serverless::StateMachine", "StepFunctions::Activity"}) &&
         file.text.contains("Resources");
}

/// Some Windows tools write that. It is not read, but skipping it would be a silent pass.
bool mentions_workflow_in_utf16(const File& file) {
  using namespace std::string_view_literals;
  return file.text.substr(0, 16).contains('\0') && mentions(file, {"S\0t\0a\0r\0t\0A"sv, "t\0a\0t\0e\0M\0a"sv});
}

/// Other files hold the same words as data: lists of resource types, API models, recorded replies.
bool is_template(const Node& root) {
  return root["Resources"].is_object() || (root["service"] && (root["stepFunctions"] || root["resources"])) ||
         root["planned_values"];
}

/// The CDK's `tree.json` repeats what its templates hold.
bool is_construct_tree(const Node& root) { return root["version"].text().starts_with("tree-"); }

class Surveyor {
 public:
  explicit Surveyor(document::References& references) : references_{references}, reading_{references.reading()} {}

  Survey run() && {
    std::vector<const File*> searched;
    for (const File& file : reading_.files().all()) {
      if (is_terraform(file)) {
        modules_[file.directory()].push_back(&file);
      } else if (is_searched(file)) {
        searched.push_back(&file);
        if (declares_resource(file)) with_resources_.insert(file.plain_path);
      }
    }
    // Whatever refers to a file is read before it, so that it is not taken for a workflow of its own too.
    std::ranges::stable_partition(searched, [](const File* file) { return is_named_as_service(*file); });
    read_modules();
    std::erase_if(searched, [&](const File* file) { return !references_.was_opened(*file) && read_template(*file); });
    for (const File* file : searched) {
      if (!references_.was_opened(*file)) read_unreferenced(*file);
    }
    return std::move(survey_);
  }

 private:
  /// For a file that surely holds a workflow.
  void report_faults(const File& file) {
    const auto& contents = references_.contents_of(file);
    if (!contents.documents.empty()) return reading_.findings().append(contents.findings);
    reading_.findings().append(contents.findings, file.plain_path);
    reading_.paste().unread.push_back(
        {.span = {.from = file.start, .to = file.start}, .declared_in = &file, .files = {&file}});
  }

  void read_modules() {
    const auto may_declare = [](const File* file) {
      return mentions(*file, {"_state_machine", "sfn", "step", "StartAt", "machine"});
    };
    std::vector<std::vector<Value>> modules;
    for (const auto& [directory, files] : modules_) {
      if (std::ranges::none_of(files, may_declare)) continue;
      std::vector<Value>& documents = modules.emplace_back();
      for (const File* file : files) {
        const auto& contents = references_.contents_of(*file);
        documents.insert(documents.end(), contents.documents.begin(), contents.documents.end());
        if (mentions(*file, {"aws_sfn_state_machine", "stepfunctions_state_machine", "StartAt"})) report_faults(*file);
      }
      for (const Value& document : documents) {
        for (const std::string_view source : document::modules_given_definitions(document)) {
          references_.supplied_modules.insert(joined_path(directory, source));
        }
      }
    }
    for (std::vector<Value>& documents : modules) {
      add_stack(terraform_module(references_, std::move(documents)), Search::loose, survey_.stacks);
    }
  }

  [[nodiscard]] bool has_resource_under(std::string_view directory) const {
    const std::string start = directory.empty() ? "" : say("{}/", directory);
    const auto first = with_resources_.lower_bound(start);
    return first != with_resources_.end() && first->starts_with(start);
  }

  /// True when the file is one.
  bool read_template(const File& file) {
    const bool is_service =
        is_named_as_service(file) && (file.text.contains("stepFunctions") || has_resource_under(file.directory()));
    const bool has_resource = with_resources_.contains(file.plain_path);
    if (!is_service && !has_resource && !mentions(file, {"stepFunctions:", "aws_sfn_state_machine"})) return false;
    const auto& documents = references_.contents_of(file).documents;
    if (documents.empty() ? !is_service && !has_resource : !is_template(*documents.front())) return false;
    report_faults(file);
    for (const Value& document : documents)
      add_stack(stack_of(references_, document), Search::declared, survey_.stacks);
    return true;
  }

  void read_unreferenced(const File& file) {
    const bool is_meant =
        is_named_as_definition(file) || (file.text.contains("StartAt") && file.text.contains("States"));
    if (mentions_workflow_in_utf16(file)) return report_faults(file);
    if (!is_meant) return read_outline(file);
    const auto& documents = references_.contents_of(file).documents;
    document::Paste& paste = reading_.paste();
    const std::size_t found_before = paste.definitions.size();
    for (const Value& document : documents) {
      if (document::is_definition(*document) && (document["StartAt"]->is_string() || is_named_as_definition(file))) {
        add_bare_machine(references_, document, count_characters(document->source()), survey_.stacks);
      } else if (document->is_object() && !is_construct_tree(*document)) {
        add_stack(stack_of(references_, document), Search::loose, survey_.stacks);
      }
    }
    // A template of a script or of a page may mention a definition.
    const bool is_broken = documents.empty() && (is_named_as_definition(file) ||
                                                 document::syntax_of_file(file.name(), document::unframed(file.text)) !=
                                                     document::Syntax::none);
    if (is_broken || paste.definitions.size() > found_before) report_faults(file);
  }

  void read_outline(const File& file) {
    if (!file.text.contains("swf\":") && !file.text.contains("swf:")) return;
    for (const Value& document : references_.contents_of(file).documents) {
      if (!document["swf"]->front().is_object() || !document["swf"]->is_array()) continue;
      survey_.outlines.push_back(document.node);
      report_faults(file);
    }
  }

  document::References& references_;
  document::Reading& reading_;
  std::map<std::string_view, std::vector<const File*>> modules_;  // by directory
  std::set<std::string_view> with_resources_;                     // the paths of the files that may declare one
  Survey survey_;
};

}  // namespace

Survey survey(document::References& references) {
  const std::span<const File> files = references.reading().files().all();
  std::uint64_t bytes = 0;
  for (const File& file : files) bytes += file.text.size();
  if (files.size() <= kMaxFiles && bytes <= kMaxProjectBytes) return Surveyor{references}.run();
  references.reading()
      .findings()
      .add(kTooLarge, std::nullopt,
           "Nothing was checked: these {} files have {} bytes, and flowquota takes {} files and {} bytes at most.",
           files.size(), bytes, kMaxFiles, kMaxProjectBytes)
      .advise("Give only the directories that hold workflows.");
  return {};
}

}  // namespace flowquota::project
