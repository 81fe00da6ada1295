// Constructors for the C API.
#include "emit/api/calls.h"
#include "emit/api/functions.h"
#include "emit/api/special_members.h"
#include "emit/core/array_loops.h"
#include "emit/core/structors.h"
#include "emit/core/virtual_bases.h"

namespace tenon::emit::api {

namespace {

struct ImplicitConstructors {
  llvm::DenseMap<const abi::SourceType *, llvm::DenseMap<const abi::Class *, const abi::Function *>>
      byType;
};

/// A part of Body: the base that the caller's initialiser is being asked about.
struct OfferedBase {
  abi::Subobject base;
};

const abi::Function &implicitConstructor(Emitter &emitter, const abi::Class &owner,
                                         abi::Types parameters) {
  abi::Context &context = emitter.context;
  const abi::SourceType *type =
      *abi::functionType(abi::builtinType(context, abi::Builtin::Void), parameters, {});
  // The context keeps it, since the caller may hold its handle for longer than the emitter.
  const abi::Function *&known = context.model.cache<ImplicitConstructors>().byType[type][&owner];
  if (!known) {
    abi::Function constructor;
    constructor.context = &context;
    constructor.kind = abi::Function::Kind::Constructor;
    constructor.name = &abi::nameIn(context, owner.name, "");
    constructor.type = type;
    constructor.owner = &owner;
    constructor.isDefaulted = constructor.isInline = true;
    known = &context.keep(std::move(constructor));
  }
  return *known;
}

/// The constructor that `owner` declares for such a reference to itself, or null. Of several, it is
/// the one that fits the source's constness.
const abi::Function *declaredConstructorFrom(const abi::Class &owner,
                                             abi::SourceType::Kind reference, bool isConst) {
  const abi::Function *best = nullptr;
  for (const abi::Function *function : owner.functions) {
    const std::vector<const abi::SourceType *> &parameters = function->type->parameters;
    if (!function->is(abi::Function::Kind::Constructor) || function->isDeleted ||
        parameters.size() != 1 || !parameters.front()->is(reference))
      continue;
    const abi::SourceType &source = *parameters.front()->element;
    if (source.unqualified == owner.type &&
        (!best || source.qualifiers == abi::Qualifiers{.isConst = isConst}))
      best = function;
  }
  return best;
}

void constructBase(Body &body, const abi::Function &constructor, abi::Subobject base,
                   llvm::ArrayRef<LLVMValueRef> arguments) {
  Address storage =
      body.get<Frame>().object.offsetBy(body.builder, static_cast<int64_t>(base.offset));
  callDirectly(body, constructor, abi::Variant::Base,
               {.object = storage, .hidden = hiddenForBase(body, base), .arguments = arguments});
}

/// Initialises the parts of one object, as the caller says or else by default. A defaulted copy or
/// move constructor takes each from the same part of its argument.
class PartBuilder {
public:
  PartBuilder(Body &body, const UserCode &user)
      : body_(body), user_(user), frame_(body.get<Frame>()),
        record_(*frame_.function->owner->record) {
    if (frame_.function->isDefaulted && !frame_.parameters.empty())
      original_ = {frame_.parameters.front(), frame_.object.alignment};
  }

  void build() {
    if (frame_.variant == abi::Variant::Complete && !record_.layout.virtualBases.empty())
      buildVirtualBases();
    for (const abi::Base &base : record_.bases)
      if (!base.isVirtual)
        buildBase({base.record, base.offset}, false, nullptr);
    setOwnDynamicType(body_);
    if (original_ && record_.isUnion)
      return copyBytes(frame_.object, original_, record_.layout.size);
    for (const abi::DataMember *member : frame_.function->owner->fields)
      buildField(*member);
  }

private:
  void buildVirtualBases() {
    llvm::Value *isMostDerived = frame_.hidden;
    emitIfSet(body_, isMostDerived,
              [&] { body_.emitter.tables->prepareCompleteObject(body_, frame_.object, record_); });
    for (const abi::VirtualBase &base : record_.layout.virtualBases)
      buildBase({base.record, base.offset}, true, isMostDerived);
  }

  void buildBase(abi::Subobject base, bool isVirtual, llvm::Value *condition) {
    const abi::Class &owner = abi::classOf(*base.record);
    emitIfSet(body_, condition, [&] {
      body_.get<OfferedBase>().base = base;
      bool isDone = offer(&owner, nullptr, placeAt(frame_.object, base.offset));
      body_.get<OfferedBase>().base = {};
      if (isDone)
        return;
      if (original_) {
        Address source =
            locateInObject(body_, original_, record_, isVirtual ? base.record : nullptr,
                           isVirtual ? 0 : base.offset);
        constructBase(body_, constructorFromOriginal(owner, false), base,
                      llvm::wrap(source.pointer));
      } else if (const abi::Function *constructor = defaultConstructorOf(body_.emitter, owner)) {
        constructBase(body_, *constructor, base, {});
      }
    });
    pushBaseDestruction(body_, base, RunsOn::Unwind, condition);
  }

  void buildField(const abi::DataMember &member) {
    // This definition is merged with those of C++, so it must not do less than they do.
    if (member.hasInitializer && frame_.function->isDefaulted && !original_)
      body_.emitter.fail("the default constructor of " + quoted(frame_.function->owner->name) +
                         " cannot be written: the initialiser of '" + member.name + "' is unknown");
    const abi::Field &field = record_.fields[member.index];
    if (field.isBitField()) {
      if (original_)
        copyBytes(placeAt(frame_.object, field.access.offset),
                  placeAt(original_, field.access.offset), field.access.size);
      return;
    }
    Address storage = placeAt(frame_.object, field.offset());
    if (offer(nullptr, &member, storage) || record_.isUnion) {
      pushFieldDestruction(body_, field, RunsOn::Unwind);
      return;
    }
    const abi::Type &element = field.type->innermostElement();
    if (element.is(abi::TypeKind::Record))
      buildObjects(member, abi::classOf(*element.record), storage);
    else if (original_)
      copyBytes(storage, placeAt(original_, field.offset()), field.type->size);
    pushFieldDestruction(body_, field, RunsOn::Unwind);
  }

  /// A field of class type, or an array of them.
  void buildObjects(const abi::DataMember &member, const abi::Class &owner, Address storage) {
    const abi::Field &field = record_.fields[member.index];
    const abi::Function *constructor =
        original_ ? &constructorFromOriginal(owner, abi::qualifiersOf(*member.type).isConst)
                  : defaultConstructorOf(body_.emitter, owner);
    uint64_t stride = owner.record->layout.size;
    if (!constructor || stride == 0)
      return;
    Elements targets = {storage, stride};
    auto buildOne = [&](llvm::Value *index) {
      llvm::SmallVector<LLVMValueRef, 1> arguments;
      if (original_)
        arguments.push_back(llvm::wrap(
            Elements{placeAt(original_, field.offset()), stride}.at(body_.builder, index).pointer));
      constructObject(body_, *constructor, targets.at(body_.builder, index), arguments);
    };
    llvm::Value *zero = body_.module.sizeConstant(0);
    if (!field.type->is(abi::TypeKind::Array))
      return buildOne(zero);

    emitCountingLoop(
        body_, zero, body_.module.sizeConstant(field.type->size / stride), [&](llvm::Value *index) {
          if (!owner.record->facts.hasTrivialDestructor)
            body_.scopes().push(destroyElementsCleanup(
                body_, targets, index,
                {[&body = body_, &owner](Address each) { destroyObject(body, owner, each); }},
                RunsOn::Unwind));
          buildOne(index);
        });
  }

  const abi::Function &constructorFromOriginal(const abi::Class &owner, bool isConstPart) const {
    const abi::SourceType &source = *frame_.function->type->parameters.front();
    const bool isConst =
        isConstPart || (source.isReference() && source.element->qualifiers.isConst);
    if (source.is(abi::SourceType::Kind::RValueReference) && !isConst)
      return moveConstructorOf(body_.emitter, owner);
    return copyConstructorOf(body_.emitter, owner, isConst);
  }

  /// Whether the caller initialises the part.
  bool offer(const abi::Class *base, const abi::DataMember *member, Address storage) {
    if (!user_.initializer || body_.emitter.hasFailed())
      return false;
    BlockScope scope(body_);
    bool isDone = user_.initializer(wrap(&body_), abi::wrap(base), abi::wrap(member),
                                    llvm::wrap(storage.pointer), user_.data);
    body_.resume();
    return isDone;
  }

  Address placeAt(Address object, uint64_t offset) const {
    return object.offsetBy(body_.builder, static_cast<int64_t>(offset));
  }
  void copyBytes(Address target, Address source, uint64_t size) const {
    body_.builder.CreateMemCpy(target.pointer, target.alignment, source.pointer, source.alignment,
                               size);
  }

  Body &body_;
  const UserCode &user_;
  const Frame &frame_;
  const abi::Record &record_;
  Address original_;
};

} // namespace

void constructParts(Body &body, const UserCode &user) {
  PartBuilder(body, user).build();
}

const abi::Function *defaultConstructorOf(Emitter &emitter, const abi::Class &owner) {
  bool declaresAny = false;
  for (const abi::Function *function : owner.functions) {
    if (!function->is(abi::Function::Kind::Constructor))
      continue;
    if (function->type->parameters.empty())
      return function;
    declaresAny = true;
  }
  if (declaresAny)
    return emitter.fail(quoted(owner.name) + " has no default constructor");
  return &implicitConstructor(emitter, owner, {});
}

const abi::Function &moveConstructorOf(Emitter &emitter, const abi::Class &owner) {
  constexpr auto rvalue = abi::SourceType::Kind::RValueReference;
  if (const abi::Function *declared = declaredConstructorFrom(owner, rvalue, false))
    return *declared;
  if (owner.moving == abi::Special::Absent || owner.moving == abi::Special::Deleted)
    return copyConstructorOf(emitter, owner, true);
  const abi::SourceType *reference = *abi::indirectType(rvalue, *owner.type);
  return implicitConstructor(emitter, owner, {&reference, 1});
}

const abi::Function &copyConstructorOf(Emitter &emitter, const abi::Class &owner,
                                       bool isSourceConst) {
  constexpr auto lvalue = abi::SourceType::Kind::LValueReference;
  if (const abi::Function *declared = declaredConstructorFrom(owner, lvalue, isSourceConst))
    return *declared;
  if (owner.copying == abi::Special::Deleted)
    emitter.fail(quoted(owner.name) + " cannot be copied");
  const abi::SourceType *reference =
      *abi::indirectType(lvalue, abi::qualified(*owner.type, {.isConst = true}));
  return implicitConstructor(emitter, owner, {&reference, 1});
}

void constructObject(Body &body, const abi::Function &constructor, Address storage,
                     llvm::ArrayRef<LLVMValueRef> arguments) {
  // Only a Microsoft class with virtual bases takes the flag.
  callDirectly(body, constructor, abi::Variant::Complete,
               {.object = storage, .hidden = body.builder.getInt32(1), .arguments = arguments});
}

std::optional<Construction> takeConstruction(tenon_body *handle, const tenon_function *constructor,
                                             const LLVMValueRef *arguments, size_t count) {
  Body *body = open(handle, constructor);
  auto given = body ? takeArguments(*body, arguments, count) : std::nullopt;
  if (!given)
    return std::nullopt;
  const abi::Function *function = abi::unwrap(constructor);
  if (!function->is(abi::Function::Kind::Constructor))
    body->emitter.fail(quoted(function->name) + " is not a constructor");
  else if (body->emitter.requireComplete(*function->owner))
    return Construction{body, function, *given};
  return std::nullopt;
}

extern "C" {

const tenon_function *tenon_emit_default_constructor(tenon_emitter *handle,
                                                     const tenon_class *owner) {
  Emitter *emitter = open(handle, owner);
  if (!emitter || !emitter->requireComplete(*abi::unwrap(owner)))
    return nullptr;
  return abi::wrap(defaultConstructorOf(*emitter, *abi::unwrap(owner)));
}

bool tenon_emit_construct_base(tenon_body *handle, const tenon_function *constructor,
                               const LLVMValueRef *arguments, size_t count) {
  std::optional<Construction> construction =
      takeConstruction(handle, constructor, arguments, count);
  if (!construction)
    return false;
  Body &body = *construction->body;
  const abi::Class &owner = *construction->constructor->owner;
  if (abi::Subobject base = body.get<OfferedBase>().base; base.record == owner.record)
    constructBase(body, *construction->constructor, base, construction->arguments);
  else
    body.emitter.fail(quoted(owner.name) + " is not the base whose turn it is");
  return !body.emitter.hasFailed();
}

} // extern "C"

} // namespace tenon::emit::api
