// A description that is being filled in.
#pragma once

#include "compare/description.h"
#include "lower/context/unit.h"
#include "lower/describe/macro_uses.h"
#include "lower/describe/providers.h"
#include "lower/describe/reach.h"

#include "clang/AST/DeclObjC.h"
#include "clang/AST/GlobalDecl.h"

namespace clang {
class Parser;
}

namespace tenon::abi {
struct Field;
}

namespace tenon::lower {

/// Each `idOf` adds its argument to the description, once. Records and functions are filled in
/// later, by `finish`, so that long chains of references need no deep recursion.
class Describer {
public:
  Describer(Unit &unit, clang::Sema &sema, HeaderFiles &files, MacroUses &macros);

  /// Adds a declaration of any kind. Null if the description has no place for it.
  described::Declaration *add(const clang::NamedDecl *decl);
  described::Id idOf(clang::QualType type);
  described::Id idOf(const clang::RecordDecl *record);
  described::Id idOf(const clang::ObjCContainerDecl *container);
  described::Id idOf(const clang::EnumDecl *enumeration);
  described::Id idOf(const clang::FunctionDecl *function);
  described::Id idOf(const clang::ObjCMethodDecl *method);
  described::TypeUse useOf(clang::QualType type);
  void finish();

  std::string nameOf(const clang::NamedDecl *decl) const;
  std::string symbolOf(clang::GlobalDecl decl);
  /// Sets what all declarations have.
  void identify(described::Declaration &declaration, const clang::NamedDecl *decl);
  void locate(described::Declaration &declaration, clang::SourceLocation location) const;
  unsigned lineOf(const clang::Decl *decl) const;

  Unit &unit;
  clang::Sema &sema;
  HeaderFiles &files;
  MacroUses &macros;
  TypeKnowledge knowledge;
  /// Unset if only layouts are described.
  std::optional<Reach> reach;
  clang::PrintingPolicy policy;
  described::Description description;

private:
  struct Pending {
    const clang::NamedDecl *decl;
    described::Id id;
    bool isWithinUnasked;
  };

  described::Declaration *addVariable(const clang::VarDecl *variable);
  void instantiateUnasked(clang::QualType type);
  void fillType(described::Type &type, clang::QualType source);
  void fillTemplateArguments(described::Type &type, const clang::TagDecl *tag);
  void findExportMarks(described::Declaration &declaration, const clang::NamedDecl *decl);
  /// The ID of `decl` in `list`, and whether it is new there.
  template <typename List> std::pair<described::Id, bool> intern(List &list, const void *key);
  template <typename List> described::Id internForLater(List &list, const clang::NamedDecl *decl);

  llvm::DenseMap<const void *, described::Id> ids_;
  llvm::DenseSet<const clang::Decl *> constants_;
  llvm::DenseMap<void *, std::string> spellings_;
  std::deque<Pending> pending_;
  bool isWithinUnasked_ = false;
};

void describeRecord(Describer &describer, described::Record &record, const clang::RecordDecl *decl);
described::Field fieldOf(Describer &describer, const abi::Field &field, uint64_t bitOffset);
/// `spans` are in order of offset.
std::vector<described::Span> withPadding(llvm::ArrayRef<described::Span> spans,
                                         uint64_t objectBits);
void describeTables(Describer &describer, described::Record &record,
                    const clang::CXXRecordDecl *decl);
void describeFunction(Describer &describer, described::Function &function,
                      const clang::FunctionDecl *decl);
/// What the callers of a function or a message may assume, and must see to.
void describeContract(described::Function &function, const clang::Decl *decl,
                      llvm::ArrayRef<clang::ParmVarDecl *> parameters);
/// Unset if a type is incomplete or unknown, or the convention is unknown.
std::optional<described::Call> describeCall(Describer &describer, const clang::FunctionType *type);
std::optional<described::Call> describeCall(Describer &describer, clang::GlobalDecl variant,
                                            const clang::FunctionDecl *decl);
void describeVariable(Describer &describer, described::Variable &variable,
                      const clang::VarDecl *decl);
/// Adds the variable to the constants, if it is one.
void describeConstant(Describer &describer, const clang::VarDecl *decl);
/// A `consteval` function is a constant with parameters.
void describeConstant(Describer &describer, const clang::FunctionDecl *decl);
void describeEnum(Describer &describer, described::Enum &enumeration, const clang::EnumDecl *decl);
void describeTemplate(Describer &describer, described::Template &made,
                      const clang::NamedDecl *decl);
/// An Objective-C class or protocol.
void describeContainer(Describer &describer, described::Record &record,
                       const clang::ObjCContainerDecl *decl);
void describeMessage(Describer &describer, described::Function &function,
                     const clang::ObjCMethodDecl *method);
enum class MacroChoice : uint8_t { Selected, Others };
/// `parser` has reached the end of the headers.
void describeMacros(Describer &describer, clang::Parser &parser, MacroChoice choice);

/// Whether the function is one that a program can call, with a known type.
bool isDescribable(const clang::FunctionDecl *function);
bool isDescribableTemplate(const clang::NamedDecl *decl);
/// Such as "put(int) const", with the parameters of `type`.
std::string signatureText(const Describer &describer, const clang::FunctionDecl *decl,
                          clang::QualType type);
/// The value of a constant expression, or nothing.
std::string constantText(const Describer &describer, const clang::Expr *expr);
/// "public", "protected" or "private".
std::string accessName(clang::AccessSpecifier access);

} // namespace tenon::lower
