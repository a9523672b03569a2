#include "layout/report/rule_pages.h"
#include "tool/commands.h"
#include "tool/output.h"

namespace clrlayout::tool {
namespace {

class Explain final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("CODE", word_, "A code or a rule's name; with none, all are listed");
    output_.declare(arguments);
    arguments.examples({"explain", "explain CL1001", "explain unstated-width"});
  }

  ExitStatus run() override {
    const Rule* rule = word_.empty() ? nullptr : &findRule(word_);
    output_.open();
    if (output_.format == "json") {
      report::writeRulesJson(output_.sink(), rule != nullptr ? std::span(rule, 1) : allRules());
    } else if (rule != nullptr) {
      report::writeRulePage(output_.terminal(), *rule);
    } else {
      report::writeRuleList(output_.terminal());
    }
    output_.finish();
    return ExitStatus::Fine;
  }

 private:
  std::string word_;
  Output output_;
};

}  // namespace

std::unique_ptr<Command> makeExplain() {
  return std::make_unique<Explain>();
}

}  // namespace clrlayout::tool
