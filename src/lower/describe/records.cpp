// Describing a record: its bases, its fields, and what each bit of an object holds.
#include "lower/types/records.h"

#include "abi/layout/record_layout.h"
#include "abi/layout/table_places.h"
#include "emit/cxx/abi.h"
#include "lower/describe/describer.h"
#include "lower/describe/source_text.h"
#include "lower/types/types.h"

namespace tenon::lower {
namespace {

using FieldVisitor = llvm::function_ref<void(const abi::Field &field, uint64_t bitOffset)>;

/// Visits the fields that the source can name, through anonymous structs and unions.
void forEachNamedField(const abi::Record &record, uint64_t bitOffset, FieldVisitor visit) {
  for (const abi::Field &field : record.fields) {
    if (declOf(field)->isAnonymousStructOrUnion())
      forEachNamedField(*field.type->record, bitOffset + field.bitOffset, visit);
    else if (!field.isUnnamed)
      visit(field, bitOffset + field.bitOffset);
  }
}

void describeBases(Describer &describer, described::Record &record, const abi::Record &model) {
  abi::Model &plans = describer.unit.module.model;
  for (const auto [base, specifier] : llvm::zip_equal(model.bases, classOf(model)->bases()))
    record.bases.push_back({describer.idOf(declOf(*base.record)), base.offset, base.isVirtual,
                            accessName(specifier.getAccessSpecifier()),
                            !describer.reach || describer.reach->isUsed(specifier)});
  for (const abi::VirtualBase &base : model.layout.virtualBases) {
    const int64_t tableOffset = abi::placeOfVirtualBase(plans, model, *base.record);
    record.virtualBases.push_back({describer.idOf(declOf(*base.record)), base.offset, tableOffset});
  }
}

class SpanCollector {
public:
  explicit SpanCollector(Describer &describer)
      : describer_(describer), target_(describer.unit.module.model.target()) {}

  std::vector<described::Span> collect(const abi::Record &model,
                                       llvm::ArrayRef<described::Table> tables) {
    for (described::Id index = 0; index < tables.size(); ++index)
      spans_.push_back({Kind::TablePointer, tables[index].pointerOffset * 8,
                        uint64_t{target_.pointerSize} * 8, tables[index].record, index});
    addSubobject(model, 0);
    for (const abi::VirtualBase &base : model.layout.virtualBases) {
      if (base.hasVtordisp)
        spans_.push_back({Kind::Vtordisp, base.offset * 8 - vtordispBits, vtordispBits,
                          describer_.idOf(declOf(*base.record))});
      addSubobject(*base.record, base.offset);
    }
    llvm::sort(spans_, [](const described::Span &left, const described::Span &right) {
      return std::tie(left.bitOffset, left.record, left.index, left.kind) <
             std::tie(right.bitOffset, right.record, right.index, right.kind);
    });
    return withPadding(spans_, model.layout.size * 8);
  }

private:
  using Kind = described::Span::Kind;
  static constexpr uint64_t vtordispBits = 32;

  void addSubobject(const abi::Record &model, uint64_t offset) {
    for (const abi::Base &base : model.bases)
      if (!base.isVirtual && !base.record->layout.isEmpty)
        addSubobject(*base.record, offset + base.offset);
    const described::Id owner = describer_.idOf(declOf(model));
    described::Id index = 0;
    forEachNamedField(model, offset * 8, [&](const abi::Field &field, uint64_t bitOffset) {
      spans_.push_back({Kind::Field, bitOffset, bitSizeOf(field), owner, index++});
    });
  }

  uint64_t bitSizeOf(const abi::Field &field) const {
    if (abi::isZeroSize(target_, field))
      return 0;
    return field.bitWidth.value_or(field.type->size * 8);
  }

  Describer &describer_;
  const abi::Target &target_;
  std::vector<described::Span> spans_;
};

bool isLeftUnset(const Reach &reach, const clang::FieldDecl *field) {
  const auto *owner = llvm::dyn_cast<clang::CXXRecordDecl>(field->getDeclContext());
  if (!owner || field->getAccess() == clang::AS_public || field->hasInClassInitializer() ||
      !field->getType().isTrivialType(field->getASTContext()))
    return false;
  return llvm::any_of(owner->ctors(), [&](const clang::CXXConstructorDecl *constructor) {
    if (constructor->isCopyOrMoveConstructor() || constructor->isDeleted() ||
        !reach.isUsed(constructor))
      return false;
    const auto *definition =
        llvm::cast_if_present<clang::CXXConstructorDecl>(definitionInHeaders(constructor));
    if (constructor->isDefaulted() || !definition)
      return constructor->isDefaulted();
    // A body may set anything.
    const auto *body = llvm::dyn_cast_if_present<clang::CompoundStmt>(definition->getBody());
    return body && body->body_empty() && !definition->isDelegatingConstructor() &&
           llvm::none_of(definition->inits(), [&](const clang::CXXCtorInitializer *each) {
             return each->getAnyMember() &&
                    each->getAnyMember()->getDeclName() == field->getDeclName();
           });
  });
}

described::Lifetime::Way wayOf(const Reach &reach, const clang::CXXMethodDecl *member) {
  using Way = described::Lifetime::Way;
  if (!member || (member->getAccess() == clang::AS_private && !reach.isUsed(member)))
    return Way::Unavailable;
  if (member->isTrivial())
    return Way::Trivial;
  if (isMemberwise(member))
    return Way::Memberwise;
  return definitionInHeaders(member) ? Way::Inline : Way::Library;
}

described::Lifetime lifetimeOf(Describer &describer, const clang::CXXRecordDecl *decl) {
  using described::Lifetime;
  Lifetime lifetime;
  for (uint8_t step = 0; step < Lifetime::StepCount; ++step)
    lifetime.ways[step] =
        wayOf(*describer.reach, specialMemberFor(describer.sema, decl, Lifetime::Step(step)));
  // Braces make an aggregate with no constructor at all.
  if (Lifetime::Way &way = lifetime.ways[Lifetime::Construct];
      decl->isAggregate() && way == Lifetime::Way::Unavailable)
    way = Lifetime::Way::Trivial;
  llvm::SmallSetVector<const clang::CXXRecordDecl *, 8> family;
  family.insert(decl);
  for (size_t next = 0; next < family.size(); ++next)
    for (const clang::CXXBaseSpecifier &base : family[next]->bases())
      family.insert(base.getType()->getAsCXXRecordDecl());
  for (const clang::OverloadedOperatorKind kind :
       {clang::OO_New, clang::OO_Delete, clang::OO_Array_New, clang::OO_Array_Delete}) {
    const clang::DeclarationName name =
        describer.unit.ast.DeclarationNames.getCXXOperatorName(kind);
    const auto hasIt = [&](const clang::CXXRecordDecl *each) {
      return llvm::any_of(each->lookup(name), [](const clang::NamedDecl *found) {
        return !found->getAsFunction() || !found->getAsFunction()->isDeleted();
      });
    };
    if (llvm::any_of(family, hasIt))
      lifetime.allocators.push_back(name.getAsString());
  }
  return lifetime;
}

void describeClass(Describer &describer, described::Record &record, const abi::Record &model) {
  const clang::CXXRecordDecl *decl = classOf(model);
  record.sizeAsBase = model.layout.isEmpty ? 0 : model.layout.nonVirtualSize;
  record.isAbstract = decl->isAbstract();
  describeBases(describer, record, model);
  if (model.layout.isDynamic())
    describeTables(describer, record, decl);
  if (describer.reach && !record.isForeign && !decl->isLambda()) {
    record.lifetime = lifetimeOf(describer, decl);
    emit::ClassSymbols &symbols = *emit::cxxAbiOf(describer.unit.module).symbols;
    if (decl->hasNameForLinkage() && decl->isExternallyVisible())
      record.typeInfo =
          llvm::GlobalValue::dropLLVMManglingEscape(symbols.typeInfoName(symbols.typeOf(model)));
  }
  for (const clang::CXXMethodDecl *method : decl->methods()) {
    if (!isDescribable(method) || !(record.isSelected || method->isVirtual()))
      continue;
    record.methods.push_back(describer.idOf(method));
    describer.description.functions[record.methods.back()].isSelected |= record.isSelected;
  }
}

} // namespace

described::Field fieldOf(Describer &describer, const abi::Field &field, uint64_t bitOffset) {
  const clang::FieldDecl *source = declOf(field);
  const clang::Expr *initializer = source->getInClassInitializer();
  return {.name = source->getNameAsString(),
          .type = describer.useOf(source->getType()),
          .access = accessName(source->getAccess()),
          .bitOffset = bitOffset,
          .bitWidth = field.bitWidth,
          .line = describer.lineOf(source),
          .isUsed = !describer.reach || describer.reach->isUsed(source),
          .initializer = describer.reach && initializer && describer.files.isOwn(source)
                             ? tokenText(describer.unit.ast, initializer->getSourceRange())
                             : "",
          .isLeftUnset = describer.reach && isLeftUnset(*describer.reach, source),
          .isMutable = describer.reach && source->isMutable()};
}

std::vector<described::Span> withPadding(llvm::ArrayRef<described::Span> spans,
                                         uint64_t objectBits) {
  std::vector<described::Span> all;
  uint64_t end = 0;
  const auto padTo = [&](uint64_t next) {
    if (next > end)
      all.push_back({described::Span::Kind::Padding, end, next - end});
    end = std::max(end, next);
  };
  for (const described::Span &span : spans) {
    padTo(span.bitOffset);
    all.push_back(span);
    end = std::max(end, span.bitOffset + span.bitSize);
  }
  padTo(objectBits);
  return all;
}

void describeRecord(Describer &describer, described::Record &record,
                    const clang::RecordDecl *decl) {
  describer.identify(record, decl);
  record.keyword = decl->getKindName();
  record.isForeign = !describer.files.isOwn(decl);
  if (describer.reach)
    record.uses = describer.reach->usesOf(decl);
  const abi::Record &model = importRecord(describer.unit, decl);
  if (!model.isComplete)
    return;
  record.size = record.sizeAsBase = model.layout.size;
  record.alignment = model.layout.alignment;
  record.isTriviallyCopyable = model.facts.isTriviallyCopyable;
  record.hasTrivialDestructor = model.facts.hasTrivialDestructor;
  record.isFinal = model.facts.isFinal;
  forEachNamedField(model, 0, [&](const abi::Field &field, uint64_t bitOffset) {
    record.fields.push_back(fieldOf(describer, field, bitOffset));
  });
  if (llvm::isa<clang::CXXRecordDecl>(decl))
    describeClass(describer, record, model);
  record.spans = SpanCollector(describer).collect(model, record.tables);
}

} // namespace tenon::lower
