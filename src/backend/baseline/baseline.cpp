// The baseline back end: unoptimised IR to an ELF object for x86-64, in one pass over each
// function.
#include "backend/baseline/baseline.h"

#include "backend/baseline/dwarf/debug_info.h"
#include "backend/baseline/select/function.h"
#include "backend/baseline/unit/globals.h"
#include "backend/baseline/unwind/call_frames.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace tenon::backend::baseline {
namespace {

/// Names the function in the report of a crash, in the words that LLVM's passes use.
class FunctionNote final : public llvm::PrettyStackTraceEntry {
public:
  explicit FunctionNote(const llvm::Function &function) : function_(function) {}
  void print(llvm::raw_ostream &out) const override {
    out << "running the baseline back end on function \"" << function_.getName() << "\"\n";
  }

private:
  const llvm::Function &function_;
};

void compileFunctions(Unit &unit, Vetter &vetter, SectionChooser &chooser, DebugInfo *debug) {
  auto definitions = llvm::make_filter_range(
      unit.module, [](const llvm::Function &each) { return !each.isDeclarationForLinker(); });
  // A debugger needs the rules for frames even where an unwinder does not.
  const bool describesAllFrames = debug && !definitions.empty();
  if (describesAllFrames &&
      llvm::none_of(definitions, std::mem_fn(&llvm::Function::needsUnwindTableEntry)))
    unit.refuse("debug information without unwind tables");
  CallFrames frames(unit);
  for (const llvm::Function &function : definitions) {
    if (unit.refusal)
      return;
    const FunctionNote note(function);
    compileFunction(unit, vetter, function, chooser.sectionFor(function),
                    [&](CompiledFunction &compiled) {
                      if (describesAllFrames || function.needsUnwindTableEntry())
                        frames.describe(compiled);
                      if (debug)
                        debug->describe(compiled);
                    });
    if (unit.refusal)
      unit.refusal->function = &function;
  }
}

} // namespace

std::optional<Refusal> writeObject(llvm::Module &module, const Settings &settings,
                                   llvm::raw_ostream &stream) {
  Unit unit(module, settings);
  // Tools expect this section even if it is empty.
  unit.sharedSection(sections::text);
  Vetter vetter(unit);
  vetter.vetModule();
  SectionChooser chooser(unit);
  const std::unique_ptr<DebugInfo> debug = DebugInfo::create(unit);
  compileFunctions(unit, vetter, chooser, debug.get());
  if (!unit.refusal)
    defineGlobals(unit, chooser);
  if (!unit.refusal && debug)
    debug->finish();
  if (!unit.refusal)
    addNotes(unit);
  if (!unit.refusal)
    unit.object.write(llvm::sys::path::filename(module.getSourceFileName()), stream);
  return unit.refusal;
}

} // namespace tenon::backend::baseline
