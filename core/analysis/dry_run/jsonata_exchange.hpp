#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/dry_run/shared_values.hpp"
#include "analysis/dry_run/surroundings.hpp"
#include "base/json_writer.hpp"

namespace flowquota::dry_run {

/// Has JSONata evaluated outside the core, which cannot wait. A step that lacks an answer pauses the run; when the
/// answers are there, that one step starts over and finds them in the order in which it asked.
/// The other side of the exchange, and the shapes of questions and answers, are in web/engine/jsonata/.
class JsonataExchange {
 public:
  explicit JsonataExchange(Surroundings& run) : run_{run} {}

  /// The next answer, which is missing while the expression in `field` has yet to be asked.
  Value answer(const Node& field);
  /// Pauses for the expressions or patterns that lacked an answer, if any. `result` is a state's result or its error
  /// output.
  void ask(const Strand& strand, const Value& result);
  /// The step has used its answers.
  void settle();

  void write_question(JsonWriter& json);
  void receive(const Node& answers);
  /// Computes one of the functions that JSONata shares with the intrinsic ones. Missing for unusable arguments.
  Value compute(std::string_view name, const Value& arguments);

 private:
  struct Answer {
    Value value;
    Value error;
    Value limit;
    Provenance provenance;
  };

  void bind_names_in(std::string_view source, const Strand& strand, const Value& result);
  void bind_context(std::string_view section, const Strand& strand);
  void bind(std::string_view name, const Value& value);

  Surroundings& run_;
  std::vector<const Node*> asked_;
  Variables bindings_;
  SharedValues shared_;
  std::vector<Answer> answers_;
  std::size_t next_answer_ = 0;
  bool has_sent_limits_ = false;
};

}  // namespace flowquota::dry_run
