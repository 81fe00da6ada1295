// Construction in the C API: of complete objects, and of the parts of one.
#include "emit/api/constructors.h"

#include "abi/source/copiers.h"
#include "emit/api/calls.h"
#include "emit/api/definitions.h"
#include "emit/api/implicit_members.h"
#include "emit/core/patterns/array_loops.h"
#include "emit/cxx/construction.h"

namespace tenon::emit::api {
namespace {

/// A part of Body: the base that the caller's initialiser is being asked about.
struct OfferedBase : Scoped {
  const StructorFrame &frame;
  BasePart base;
  Address place;

  void construct(Body &body, const abi::Function &constructor,
                 llvm::ArrayRef<LLVMValueRef> arguments) const {
    callFunction(body, constructor,
                 planCallForBase(body, frame, base, abi::Structor::Kind::Constructor),
                 {nullptr, place.pointer}, {arguments});
  }
};

/// A defaulted copy or move constructor takes each part from the same part of its argument.
class DescribedInitializers final : public PartInitializers {
public:
  DescribedInitializers(Body &body, const StructorFrame &frame, tenon_initializer initializer,
                        void *data)
      : body_(body), frame_(frame), constructor_(body.current<Frame>().function),
        initializer_(initializer), data_(data) {
    if (const Frame &received = body.current<Frame>();
        constructor_.isDefaulted && !received.parameters.empty())
      original_ = {received.parameters.front(), frame.object.alignment};
  }

  void build() {
    if (original_ && frame_.record->isUnion)
      copyBytes(0, frame_.record->layout.size);
    else
      constructParts(body_, frame_, *this);
  }

private:
  void initializeBase(BasePart base, Address place) override {
    const abi::Class &owner = abi::classOf(*base.record);
    Body::Binding<OfferedBase> offered(body_, {{}, frame_, base, place});
    if (offer(&owner, nullptr, place))
      return;
    if (original_) {
      const Address source =
          locateInObject(body_, original_, *frame_.record, base.isVirtual ? base.record : nullptr,
                         base.isVirtual ? 0 : base.offset);
      offered->construct(body_, constructorFromOriginal(owner, nullptr),
                         llvm::wrap(source.pointer));
    } else if (const abi::Function *constructor = defaultConstructorOf(body_.emitter, owner)) {
      offered->construct(body_, *constructor, {});
    }
  }

  bool mayUseThis(BasePart) override { return initializer_ != nullptr; }

  void initializeField(const abi::Field &field) override {
    const auto &member = *static_cast<const abi::DataMember *>(field.handle);
    // This definition is merged with those of C++, so it must not do less than they do.
    if (member.hasInitializer && constructor_.isDefaulted && !original_)
      body_.emitter.fail("the default constructor of " + quoted(constructor_.owner->name) +
                         " cannot be written: the initialiser of '" + member.name + "' is unknown");
    if (field.isBitField()) {
      if (original_)
        copyBytes(field.access.offset, field.access.size);
      return;
    }
    const Objects objects{placeAt(frame_.object, field.offset()), field.type};
    // Only the caller knows which member of a union it has built.
    if (frame_.record->isUnion) {
      const ScopeDepth depth = body_.scopes().depth();
      if (offer(nullptr, &member, objects.first))
        adoptMember(body_, depth, objects);
      else
        body_.scopes().leave(depth);
      return;
    }
    buildMember(body_, objects, [&] {
      if (offer(nullptr, &member, objects.first))
        return;
      if (field.type->innermostElement().is(abi::TypeKind::Record))
        buildObjects(member, field.offset(), objects.flattened(body_));
      else if (original_)
        copyBytes(field.offset(), field.type->size);
    });
  }

  /// A field of class type, or an array of them.
  void buildObjects(const abi::DataMember &member, uint64_t offset, const Objects &objects) {
    const abi::Class &owner = abi::classOf(*objects.type->record);
    const abi::Function *constructor = original_ ? &constructorFromOriginal(owner, &member)
                                                 : defaultConstructorOf(body_.emitter, owner);
    if (!constructor)
      return;
    const auto buildOne = [&](Address place, llvm::Value *index) {
      llvm::SmallVector<LLVMValueRef, 1> arguments;
      if (original_)
        arguments.push_back(llvm::wrap(Elements{placeAt(original_, offset), objects.type->size}
                                           .at(body_.builder, index)
                                           .pointer));
      constructObject(body_, *constructor, place, arguments);
    };
    llvm::Value *zero = body_.module.sizeConstant(0);
    if (objects.count)
      constructElements(body_, objects, zero, buildOne);
    else
      buildOne(objects.first, zero);
  }

  /// `member` is null for a base.
  const abi::Function &constructorFromOriginal(const abi::Class &owner,
                                               const abi::DataMember *member) const {
    const abi::Qualifiers whole = abi::sourceQualifiersOf(constructor_);
    const abi::Qualifiers source = member ? abi::qualifiersWithin(whole, *member) : whole;
    return abi::operationOf(constructor_) == abi::Operation::Move
               ? moveConstructorOf(body_.emitter, owner, source)
               : copyConstructorOf(body_.emitter, owner, source);
  }

  /// Whether the caller initialises the part.
  bool offer(const abi::Class *base, const abi::DataMember *member, Address storage) {
    if (!initializer_ || body_.emitter.hasFailed())
      return false;
    const bool isDone = initializer_(wrap(&body_), abi::wrap(base), abi::wrap(member),
                                     llvm::wrap(storage.pointer), data_);
    body_.resume();
    return isDone;
  }

  Address placeAt(Address object, uint64_t offset) const {
    return object.offsetBy(body_.builder, static_cast<int64_t>(offset));
  }

  void copyBytes(uint64_t offset, uint64_t size) const {
    const Address target = placeAt(frame_.object, offset);
    const Address source = placeAt(original_, offset);
    body_.builder.CreateMemCpy(target.pointer, target.alignment, source.pointer, source.alignment,
                               size);
  }

  Body &body_;
  const StructorFrame &frame_;
  const abi::Function &constructor_;
  tenon_initializer initializer_;
  void *data_;
  Address original_;
};

} // namespace

void initializeParts(Body &body, const StructorFrame &frame, tenon_initializer initializer,
                     void *data) {
  DescribedInitializers(body, frame, initializer, data).build();
}

void Construction::runAt(Address storage) const {
  constructObject(body, constructor, storage, arguments);
}

std::optional<Construction> takeConstruction(Body &body, const tenon_function *constructor,
                                             const LLVMValueRef *arguments, size_t count) {
  const auto given = takeArguments(body, arguments, count);
  const abi::Function &function = *abi::unwrap(constructor);
  if (!function.is(abi::Function::Kind::Constructor))
    body.emitter.fail(quoted(function.name) + " is not a constructor");
  else if (given && body.emitter.requireComplete(*function.owner))
    return Construction{body, function, *given};
  return std::nullopt;
}

extern "C" {

const tenon_function *tenon_emit_default_constructor(tenon_emitter *handle,
                                                     const tenon_class *owner) {
  return opening(handle, owner).then([&](Emitter &emitter) {
    return emitter.requireComplete(*abi::unwrap(owner))
               ? abi::wrap(defaultConstructorOf(emitter, *abi::unwrap(owner)))
               : nullptr;
  });
}

const tenon_function *tenon_emit_copy_constructor(tenon_emitter *handle, const tenon_class *owner) {
  return opening(handle, owner).then([&](Emitter &emitter) {
    return emitter.requireComplete(*abi::unwrap(owner))
               ? abi::wrap(&copyConstructorOf(emitter, *abi::unwrap(owner), {.isConst = true}))
               : nullptr;
  });
}

bool tenon_emit_construct(tenon_body *handle, const tenon_function *constructor,
                          LLVMValueRef storage, const LLVMValueRef *arguments, size_t count) {
  return opening(handle, constructor).then([&](Body &body) {
    if (const auto construction = takeConstruction(body, constructor, arguments, count))
      construction->runAt(body.takeObject(storage, construction->owner()));
  });
}

bool tenon_emit_construct_base(tenon_body *handle, const tenon_function *constructor,
                               const LLVMValueRef *arguments, size_t count) {
  return opening(handle, constructor).then([&](Body &body) {
    const auto construction = takeConstruction(body, constructor, arguments, count);
    if (!construction)
      return;
    const OfferedBase *offered = body.find<OfferedBase>();
    if (offered && offered->base.record == construction->owner().record)
      offered->construct(body, construction->constructor, construction->arguments);
    else
      body.emitter.fail(quoted(construction->owner().name) + " is not the base whose turn it is");
  });
}

} // extern "C"

} // namespace tenon::emit::api
