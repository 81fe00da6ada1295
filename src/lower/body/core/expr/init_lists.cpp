// Initialising records and arrays member by member.
#include "lower/body/core/expr/init_lists.h"

#include "lower/body/access/array_bounds.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/load_store.h"
#include "lower/body/access/objects.h"
#include "lower/body/access/store_image.h"
#include "lower/body/core/expr/conversions.h"
#include "lower/body/core/expr/partial_object.h"
#include "lower/body/core/expr/wrappers.h"
#include "lower/body/recursion.h"
#include "lower/constant/constant.h"
#include "lower/syntax/init_list_view.h"
#include "lower/syntax/repeated_values.h"
#include "lower/types/types.h"

#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

struct ArrayCopy : emit::Scoped {
  llvm::Value *index;
};

/// What memory holds before a list initialises it. Zeros need not be stored again.
enum class Contents : uint8_t { Unknown, Zeros };

TailPadding tailPaddingOf(const clang::FieldDecl *field) {
  return field->isPotentiallyOverlapping() ? TailPadding::Shared : TailPadding::Own;
}

class ListInitializer {
public:
  ListInitializer(Body &body, const Slot &whole, Contents contents)
      : body_(body), isVolatile_(whole.isVolatile), isZeroed_(contents == Contents::Zeros) {}

  void initialize(const InitListView &list, Address address, clang::QualType type) {
    noteRepeatedValues(list);
    if (const clang::ArrayType *array = body_.ast.getAsArrayType(type)) {
      const auto *fixed = llvm::dyn_cast<clang::ConstantArrayType>(array);
      if (fixed)
        initializeElements(list, address, array->getElementType(),
                           body_.module.sizeConstant(fixed->getZExtSize()));
      else if (!isZeroed_)
        zeroObject(body_, {address}, type);
      return;
    }
    const InitializedObject object(body_, address.pointer);
    initializeRecord(list, {address, isVolatile_ ? type.withVolatile() : type});
  }

  void initializeElements(const InitListView &list, Address first, clang::QualType element,
                          llvm::Value *count) {
    noteRepeatedValues(list);
    const uint64_t given = initializeGivenElements(list, first, element);
    const auto *known = llvm::dyn_cast<llvm::ConstantInt>(count);
    const clang::Expr *filler = list.filler;
    if ((known && known->getZExtValue() <= given) ||
        llvm::isa_and_nonnull<clang::NoInitExpr>(filler))
      return;
    llvm::Value *from = body_.module.sizeConstant(given);
    if (filler && !isZero(filler))
      emitElementLoop(body_, first, element, from, count, [&](Address each, llvm::Value *) {
        initializeMember(filler, {each, element}, TailPadding::Own);
      });
    else if (!isZeroed_)
      zeroElements(first, element, from, count);
  }

  void zeroElements(Address first, clang::QualType element, llvm::Value *from, llvm::Value *count) {
    llvm::IRBuilder<> &builder = body_.builder;
    if (!isZeroInitializable(body_.unit, element)) {
      emitElementLoop(body_, first, element, from, count,
                      [&](Address each, llvm::Value *) { zeroObject(body_, {each}, element); });
      return;
    }
    const Address rest = elementOf(body_, first, element, from);
    llvm::Value *bytes =
        builder.CreateMul(builder.CreateSub(count, from), emitSizeOf(body_, element));
    builder.CreateMemSet(rest.pointer, builder.getInt8(0), bytes, rest.alignment, isVolatile_);
  }

private:
  bool isZero(const clang::Expr *init) const {
    if (const std::optional<InitListView> list = InitListView::of(init))
      return isAggregate(init->getType()) && isZeroInitializable(body_.unit, init->getType()) &&
             llvm::all_of(list->inits, [&](const clang::Expr *each) { return isZero(each); }) &&
             (!list->filler || isZero(list->filler));
    return llvm::isa<clang::ImplicitValueInitExpr>(init) &&
           isZeroInitializable(body_.unit, init->getType());
  }

  void initializeMember(const clang::Expr *init, const LValue &member, TailPadding tail) {
    if (isZeroed_ && llvm::isa<clang::ImplicitValueInitExpr>(init))
      return;
    const std::optional<InitListView> list = InitListView::of(init);
    if (list && (member.type->isRecordType() || member.type->isArrayType()))
      initialize(*list, member.address, member.type);
    else if (repeated_.empty())
      emitInitializer(body_, init, member, tail);
    else
      initializeAmongRepeated(init, member, tail);
  }

  /// The outermost list that has any knows them all.
  void noteRepeatedValues(const InitListView &list) {
    if (list.repeating && repeated_.empty())
      repeated_ = repeatedValuesOf(body_.ast, list.repeating);
  }

  void initializeAmongRepeated(const clang::Expr *init, const LValue &member, TailPadding tail) {
    if (const auto *update = llvm::dyn_cast<clang::DesignatedInitUpdateExpr>(init)) {
      const llvm::SaveAndRestore overwrites(isZeroed_, false);
      initializeMember(update->getBase(), member, tail);
      initializeMember(update->getUpdater(), member, tail);
    } else if (const clang::Expr *written = repeated_.lookup(init)) {
      const Operand value = evaluateOnce(written, init, member.type);
      if (value.scalar)
        storeInitial(body_, value.scalar, member);
      else
        copyObject(body_, {member.address, member.isVolatile(), tail == TailPadding::Shared},
                   value.memory, member.type);
    } else {
      emitInitializer(body_, init, member, tail);
    }
  }

  Operand evaluateOnce(const clang::Expr *written, const clang::Expr *init, clang::QualType type) {
    auto [value, isNew] = evaluated_.try_emplace(written);
    if (isNew && isAggregate(type) && !type.isTriviallyCopyableType(body_.ast))
      body_.unit.error(written->getExprLoc(),
                       "a range designator cannot share a value with side effects among objects "
                       "that are not trivially copyable");
    if (isNew)
      value->second = emitOperand(body_, init);
    return value->second;
  }

  /// One cleanup, with a count of innermost elements in memory, serves all the elements.
  uint64_t initializeGivenElements(const InitListView &list, Address first,
                                   clang::QualType element) {
    llvm::IRBuilder<> &builder = body_.builder;
    PartialObject built(body_);
    Address progress;
    if (element.isDestructedType() && list.inits.size() > 1) {
      progress = body_.allocate(body_.module.sizeType(), "built");
      progress.store(builder, body_.module.sizeConstant(0));
      built.add({emit::RunsOn::ExitAndUnwind,
                 {first.pointer},
                 [&body = body_, progress, first, element](auto operands, bool) {
                   emitDestroyElements(body, {operands[0], first.alignment}, element,
                                       progress.load(body.builder, body.module.sizeType()));
                 }});
    }
    uint64_t index = 0;
    list.forEachElement([&](const clang::Expr *init) {
      const LValue each{elementOf(body_, first, element, body_.module.sizeConstant(index++)),
                        element};
      if (llvm::isa<clang::IntegerLiteral>(init))
        storeInitial(body_, convertScalar(body_, emitScalar(body_, init), init->getType(), element),
                     each);
      else
        initializeMember(init, each, TailPadding::Own);
      if (progress)
        progress.store(builder, builder.CreateNUWMul(body_.module.sizeConstant(index),
                                                     emitElementCount(body_, element)));
      return true;
    });
    return index;
  }

  void initializeRecord(const InitListView &list, const LValue &object) {
    const clang::RecordDecl *record = object.type->getAsRecordDecl();
    llvm::ArrayRef<const clang::Expr *> inits = list.inits;
    if (record->isUnion()) {
      if (list.unionField && !inits.empty())
        initializeMember(inits[0], memberStorageOf(body_, object, list.unionField),
                         tailPaddingOf(list.unionField));
      else if (!isZeroed_ && !record->field_empty())
        zeroObject(body_,
                   {.address = object.address, .isVolatile = isVolatile_, .mayOverlap = true},
                   object.type);
      return;
    }
    PartialObject built(body_);
    const auto initializeNext = [&](const LValue &member, TailPadding tail) {
      initializeMember(inits.consume_front(), member, tail);
      if (!inits.empty())
        built.add(member.address, member.type);
    };
    if (const auto *derived = llvm::dyn_cast<clang::CXXRecordDecl>(record))
      for (const clang::CXXBaseSpecifier &base : derived->bases()) {
        const uint64_t offset =
            nonVirtualBaseOffsetOf(body_.unit, derived, base.getType()->getAsCXXRecordDecl());
        initializeNext(
            {object.address.offsetBy(body_.builder, static_cast<int64_t>(offset)), base.getType()},
            TailPadding::Shared);
      }
    for (const clang::FieldDecl *field : record->fields()) {
      if (field->isUnnamedBitField() || field->getType()->isIncompleteArrayType())
        continue;
      if (!inits.empty())
        initializeNext(memberStorageOf(body_, object, field), tailPaddingOf(field));
    }
  }

  Body &body_;
  bool isVolatile_;
  bool isZeroed_;
  RepeatedValues repeated_;
  /// By the written expression.
  llvm::DenseMap<const clang::Expr *, Operand> evaluated_;
};

/// How many bytes the list leaves to implicit zeroing, and whether it keeps any as they are.
struct ListSurvey {
  uint64_t implicitBytes = 0;
  bool keepsBytes = false;

  void add(Unit &unit, const clang::Expr *init) {
    keepsBytes |= llvm::isa<clang::NoInitExpr>(init);
    if (llvm::isa<clang::ImplicitValueInitExpr>(init))
      implicitBytes += sizeOf(unit, init->getType());
    const std::optional<InitListView> list = InitListView::of(init);
    if (!list)
      return;
    for (const clang::Expr *each : list->inits)
      add(unit, each);
    if (list->filler)
      add(unit, list->filler);
  }
};

/// C programs expect padding to be zeroed with the rest. Elsewhere one memset pays only for many
/// implicit zeros.
bool shouldZeroFirst(Body &body, const clang::Expr *list, const Slot &slot) {
  constexpr uint64_t worthOneMemset = 32;
  const clang::QualType type = list->getType();
  if (slot.mayOverlap || !isZeroInitializable(body.unit, type))
    return false;
  ListSurvey survey;
  survey.add(body.unit, list);
  if (survey.keepsBytes)
    return false;
  return survey.implicitBytes >= worthOneMemset ||
         (!body.unit.language.CPlusPlus && !body.ast.getBaseElementType(type)->isScalarType() &&
          !body.ast.hasUniqueObjectRepresentations(type));
}

} // namespace

void emitAggregateList(Body &body, const clang::Expr *list, Slot slot) {
  const clang::QualType type = list->getType().getAtomicUnqualifiedType();
  const std::optional<InitListView> view = InitListView::of(list);
  if (!view) {
    emitInto(body, list, slot);
    return;
  }
  constexpr size_t worthOneCopy = 16;
  if (type->isConstantArrayType() && view->inits.size() >= worthOneCopy)
    if (llvm::Constant *image = tryConstantLocalImage(body.unit, list, type)) {
      storeImage(body, image, slot, type);
      return;
    }
  const bool zeroesFirst = shouldZeroFirst(body, list, slot);
  if (zeroesFirst)
    zeroObject(body, slot, list->getType());
  ListInitializer(body, slot, zeroesFirst ? Contents::Zeros : Contents::Unknown)
      .initialize(*view, slot.address, type);
}

void emitArrayInitializer(Body &body, const clang::Expr *init, Address first,
                          clang::QualType element, llvm::Value *count) {
  ListInitializer initializer(body, {first}, Contents::Unknown);
  if (const std::optional<InitListView> list = InitListView::of(init)) {
    initializer.initializeElements(*list, first, element, count);
    return;
  }
  if (const auto *braces = llvm::dyn_cast<clang::InitListExpr>(init))
    init = braces->getInit(0);
  emitInto(body, init, {first});
  initializer.zeroElements(
      first, element,
      body.module.sizeConstant(body.ast.getAsConstantArrayType(init->getType())->getZExtSize()),
      count);
}

void emitArrayCopyLoop(Body &body, const clang::ArrayInitLoopExpr *loop, Slot slot) {
  const OpaqueBinding source(body, loop->getCommonExpr());
  const clang::QualType element = body.ast.getAsArrayType(loop->getType())->getElementType();
  emitElementLoop(body, slot.address, element, body.module.sizeConstant(0),
                  body.module.sizeConstant(loop->getArraySize().getZExtValue()),
                  [&](Address each, llvm::Value *index) {
                    const Body::Binding<ArrayCopy> copy(body, {{}, index});
                    emitInitializer(body, loop->getSubExpr(), {each, element});
                  });
}

llvm::Value *arrayCopyIndex(Body &body) {
  return body.current<ArrayCopy>().index;
}

} // namespace tenon::lower
