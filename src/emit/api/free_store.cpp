// Allocation and deallocation for the C API.
#include "emit/api/free_store.h"

#include "emit/api/calls.h"

namespace tenon::emit::api {

namespace {

struct GlobalOperators {
  llvm::DenseMap<const abi::SourceType *, const abi::Function *> byType;
};

/// The types that the usual forms of the operators take.
struct OperatorTypes {
  explicit OperatorTypes(abi::Context &context)
      : nothing(&abi::builtinType(context, abi::Builtin::Void)),
        pointer(*abi::indirectType(abi::SourceType::Kind::Pointer, *nothing)),
        size(&abi::sizeType(context)),
        alignmentName(*abi::parseName(context, nullptr, "std::align_val_t")) {}

  const abi::SourceType *nothing;
  const abi::SourceType *pointer;
  const abi::SourceType *size;
  const abi::Name *alignmentName;
};

/// Plain `operator new` aligns to two words.
bool isOverAligned(const abi::Class &owner) {
  return owner.record->layout.alignment > uint64_t{2} * owner.context->model.target().pointerSize;
}

/// The class that declares `name`: `owner`, or the first base that does.
const abi::Class *findDeclarer(const abi::Class &owner, llvm::StringRef name,
                               llvm::SmallPtrSetImpl<const abi::Class *> &visited) {
  if (!visited.insert(&owner).second)
    return nullptr;
  for (const abi::Function *function : owner.functions)
    if (function->name->identifier == name)
      return &owner;
  for (const abi::Base &base : owner.record->bases)
    if (const abi::Class *found = findDeclarer(abi::classOf(*base.record), name, visited))
      return found;
  return nullptr;
}

/// After its first parameter a usual operator takes at most a size and an alignment. The best has
/// the alignment just if the class needs it, and then no size.
const abi::Function *findUsualOperator(Emitter &emitter, const abi::Class &declarer,
                                       llvm::StringRef name, bool wantsAlignment) {
  OperatorTypes types(emitter.context);
  const abi::Function *best = nullptr;
  int bestRank = -1;
  for (const abi::Function *function : declarer.functions) {
    llvm::ArrayRef<const abi::SourceType *> rest = function->type->parameters;
    if (function->name->identifier != name || rest.empty())
      continue;
    bool canTakeSize = rest.front() == types.pointer;
    rest = rest.drop_front();
    bool takesSize = canTakeSize && !rest.empty() && rest.front() == types.size;
    rest = rest.drop_front(takesSize ? 1 : 0);
    bool takesAlignment = !rest.empty() && rest.front()->name == types.alignmentName;
    int rank = (takesAlignment == wantsAlignment ? 2 : 0) + (takesSize ? 0 : 1);
    if (rest.size() == (takesAlignment ? 1U : 0U) && rank > bestRank) {
      best = function;
      bestRank = rank;
    }
  }
  return best ? best : emitter.fail(quoted(declarer.name) + " has no usual " + name);
}

const abi::Function *globalOperator(Emitter &emitter, llvm::StringRef name, bool isAligned) {
  abi::Context &context = emitter.context;
  OperatorTypes types(context);
  bool allocates = name == "operator new";
  llvm::SmallVector<const abi::SourceType *, 2> parameters = {allocates ? types.size
                                                                        : types.pointer};
  if (isAligned) {
    const abi::SourceType *alignment =
        context.take(abi::enumType(*types.alignmentName, *types.size));
    if (!alignment)
      return emitter.failAsNoted();
    parameters.push_back(alignment);
  }
  const abi::SourceType *type =
      *abi::functionType(allocates ? *types.pointer : *types.nothing, parameters,
                         {.thisQualifiers = {}, .isNoexcept = !allocates});
  const abi::Function *&known = emitter.module.get<GlobalOperators>().byType[type];
  if (!known) {
    abi::Function function;
    function.context = &context;
    function.name = &abi::nameIn(context, nullptr, name);
    function.type = type;
    known = &context.keep(std::move(function));
  }
  return known;
}

/// `storage` is null for `operator new`.
llvm::Value *callOperator(Body &body, const abi::Class &owner, llvm::StringRef name,
                          Allocator allocator, llvm::Value *storage) {
  llvm::SmallPtrSet<const abi::Class *, 8> visited;
  const abi::Class *declarer =
      allocator == Allocator::Usual ? findDeclarer(owner, name, visited) : nullptr;
  const abi::Function *function =
      declarer ? findUsualOperator(body.emitter, *declarer, name, isOverAligned(owner))
               : globalOperator(body.emitter, name, isOverAligned(owner));
  if (!function)
    return nullptr;

  const abi::RecordLayout &layout = owner.record->layout;
  llvm::SmallVector<LLVMValueRef, 3> arguments;
  for (const abi::SourceType *parameter : function->type->parameters) {
    bool isAlignment = parameter->is(abi::SourceType::Kind::Enum);
    arguments.push_back(
        llvm::wrap(parameter->is(abi::SourceType::Kind::Pointer)
                       ? storage
                       : body.module.sizeConstant(isAlignment ? layout.alignment : layout.size)));
  }
  return callDirectly(body, *function, abi::Variant::Complete, {.arguments = arguments});
}

} // namespace

llvm::Value *allocateStorage(Body &body, const abi::Class &owner) {
  llvm::Value *storage = callOperator(body, owner, "operator new", Allocator::Usual, nullptr);
  return storage ? body.take(llvm::wrap(storage), body.module.pointerType(),
                             "the result of operator new")
                 : nullptr;
}

void freeStorage(Body &body, const abi::Class &owner, llvm::Value *storage, Allocator allocator) {
  callOperator(body, owner, "operator delete", allocator, storage);
}

} // namespace tenon::emit::api
