#include <catch2/catch_test_macros.hpp>

#include "base/wording.hpp"
#include "support/calls.hpp"

namespace flowquota::test {
namespace {

std::string row(std::string_view code, std::string_view value,
                std::string_view where = "eu-north-1:123456789012:states", std::string_view unit = "None") {
  return say(
      R"({"ServiceCode": "{}", "QuotaArn": "arn:aws:servicequotas:{}/{}", "QuotaCode": "{}", "Value": {}, "Unit": "{}"})",
      where.substr(where.rfind(':') + 1), where, code, code, value, unit);
}

std::string page(std::string_view rows, std::string_view token = "null") {
  return say("{\"Quotas\": [{}], \"NextToken\": {}}\n", rows, token);
}

std::string own_of(const Reply& reply) { return document::compact_json(reply["own"]); }

const std::string kStarts = row("L-1B55A735", "400.0");
const std::string kDomains = row("L-464CCB53", "200.0", "eu-north-1:123456789012:swf");

}  // namespace

TEST_CASE("pages of both services are read, in their own region") {
  const Reply reply = call_with_text(
      "quotas", page(kStarts, "\"more\"") + page(row("L-NEWQUOTA", "1")) + "$ aws again\n" + page(kDomains));
  CHECK(reply["region"].text() == "eu-north-1");
  CHECK(own_of(reply) ==
        R"({"sfn.api.StartExecution":{"size":800,"refillPerSecond":400},"swf.domains":{"limit":200}})");
  CHECK(reply.rules_at({"refused", "risk"}).empty());
  CHECK(call_with_text("quotas", "", "\"quotas\": " + own_of(reply))["quotas"]["swf.domains"]["limit"].integer() ==
        200);
}

TEST_CASE("a service's last page must not promise another") {
  CHECK(call_with_text("quotas", page(kStarts, "\"more\"") + page(kDomains)).finding("own-quotas-incomplete"));
  CHECK(call_with_text("quotas", page(kStarts, "\"more\"")).finding("own-quotas-incomplete"));
}

TEST_CASE("years and sizes are converted as the catalogue reads them") {
  constexpr std::string_view kWhere = "eu-north-1:123456789012:states";
  const std::string defaults =
      say("{},{},{},{}", row("L-3F41C9CA", "1.0"), row("L-DAFB74D5", "1.0", kWhere, "Megabytes"),
          row("L-2CDE2B0A", "10.0", kWhere, "Gigabytes"), row("L-5AD63623", "90.0"));
  CHECK(own_of(call_with_text("quotas", page(defaults))) == "{}");
  CHECK(own_of(call_with_text("quotas", page(row("L-752E372A", "20.0", kWhere, "Kilobytes")))) ==
        R"({"sfn.csvHeaderBytes":{"limit":20480}})");
}

TEST_CASE("another region's output is flagged, and gives way to the chosen region's") {
  const Reply other = call_with_text("quotas", page(kStarts), R"("region": "us-east-1")");
  CHECK(other.finding("own-quotas-of-other-region"));
  CHECK(other["quotas"]["sfn.api.StartExecution"]["size"].integer() == 1300);
  const Reply both =
      call_with_text("quotas", page(row("L-1B55A735", "900", "us-east-1:123456789012:states")) + page(kStarts),
                     R"("region": "us-east-1")");
  CHECK(both["quotas"]["sfn.api.StartExecution"]["refillPerSecond"].integer() == 900);
}

TEST_CASE("the request's quotas beat the account's, which beat AWS's defaults") {
  const std::string text = page(kStarts) + page(row("L-1B55A735", "150", "eu-north-1::states"));
  CHECK(call_with_text("quotas", text)["quotas"]["sfn.api.StartExecution"]["refillPerSecond"].integer() == 400);
  const Reply reply = call_with_text("quotas", text, R"("quotas": {"sfn.api.StartExecution": {"refillPerSecond": 7}})");
  CHECK(reply["quotas"]["sfn.api.StartExecution"]["refillPerSecond"].integer() == 7);
}

TEST_CASE("the command line's text and table output are read") {
  const Reply text =
      call_with_text("quotas", "QUOTAS\tTrue\tFalse\tL-B8A5B662\tOpen executions\tstates\tNone\t2000000.0\n");
  CHECK(own_of(text) == R"({"sfn.openExecutions":{"limit":2000000}})");
  CHECK(text.rules_at({"refused"}).empty());
  CHECK(call_with_text("check", "+---+\n|  2000000.0 |  L-B8A5B662 |\n+---+")["kind"].text() == "serviceQuotas");
}

TEST_CASE("a table is read as --query or a spreadsheet leaves it, and a row without a value is named") {
  for (const std::string_view text :
       {R"([["L-B99A9384", 3000.0]])", "Code;Value\rL-B99A9384;3000,0\r", "L-B99A9384\t3,000", "L-B99A9384;3.000",
        "L-B99A9384;3 000", "A&nbsp;name,L-B99A9384,3000",
        "Code,Name,Value\r\n\"L-B99A9384\",\"Concurrent, all\",\"3,000.0\"\r\n"}) {
    CAPTURE(text);
    CHECK(own_of(call_with_text("quotas", text)) == R"({"lambda.concurrency":{"limit":3000}})");
  }
  CHECK(call_with_text("quotas", "L-B99A9384\tn/a\nL-B8A5B662\t5").finding("own-quotas-incomplete"));
  CHECK(call_with_text("quotas", "L-B99A9384;1.234\nL-B8A5B662;5").finding("own-quotas-incomplete"));
}

TEST_CASE("a paste names every value that it holds, so that a default can replace a raised value") {
  const Reply reply = call_with_text("quotas", page(row("L-1B55A735", "150.0") + "," + row("L-CE9F8059", "800")));
  CHECK(own_of(reply) == "{}");
  CHECK(document::compact_json(reply["named"]) == R"({"sfn.api.StartExecution":{"refillPerSecond":150,"size":800}})");
}

TEST_CASE("the called services' output is read, in the catalogue's units") {
  const auto own = [](std::string_view code, std::string_view value, std::string_view service) {
    return own_of(call_with_text("quotas", page(row(code, value, say("eu-north-1:123456789012:{}", service)))));
  };
  CHECK(own("L-B99A9384", "10.0", "lambda") == R"({"lambda.concurrency":{"limit":10}})");
  CHECK(own("L-9B653E91", "600.0", "events") == "{}");
  CHECK(own("L-E80DC288", "60.0", "athena") == R"({"athena.queryTimeout":{"limit":3600}})");
  CHECK(own("L-E5AE38E3", "29000.0", "apigateway") == "{}");
  // The published 6 is only a starting value, so the account's 6 is news.
  CHECK(own("L-3032A538", "6.0", "fargate") == R"({"fargate.vcpus":{"limit":6}})");
}

TEST_CASE("unusable values, other services and other text leave the defaults") {
  const Reply zero = call_with_text("quotas", page(row("L-1B55A735", "0.0")));
  CHECK(own_of(zero) == "{}");
  CHECK(zero.finding("own-quotas-incomplete"));
  CHECK(own_of(call_with_text("quotas", page(row("L-1B55A735", "5", "eu-north-1:123456789012:lambda")))) == "{}");
  CHECK(call_with_text("quotas", "hello").finding("no-quotas"));
  CHECK(call_with_text("quotas", page(kStarts).substr(0, 40)).finding("invalid-json"));
}

}  // namespace flowquota::test
