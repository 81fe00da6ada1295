// The entries of types, with their members and their templates' arguments.
#include "backend/baseline/dwarf/types.h"

#include "backend/baseline/dwarf/locations.h"

#include "llvm/CodeGen/DebugHandlerBase.h"
#include "llvm/IR/Constants.h"

namespace tenon::backend::baseline {
namespace {

using Node = llvm::DINode;

/// Those that are written, and those that only CodeView has a use for.
constexpr Node::DIFlags knownTypeFlags =
    Node::FlagAccessibility | Node::FlagFwdDecl | Node::FlagVirtual | Node::FlagArtificial |
    Node::FlagObjectPointer | Node::FlagVector | Node::FlagStaticMember |
    Node::FlagLValueReference | Node::FlagRValueReference | Node::FlagExportSymbols |
    Node::FlagBitField | Node::FlagTypePassByValue | Node::FlagTypePassByReference |
    Node::FlagEnumClass | Node::FlagNonTrivial | Node::FlagPtrToMemberRep;

bool isNumber(const llvm::Metadata *size) {
  return !size || llvm::isa<llvm::ConstantAsMetadata>(size);
}

void addInteger(Attributes &attributes, const llvm::APInt &value, bool isUnsigned) {
  if (value.getBitWidth() > 64) {
    llvm::SmallString<16> bytes;
    bytes.resize(llvm::divideCeil(value.getBitWidth(), 8));
    const unsigned bits = 8 * bytes.size();
    llvm::StoreIntToMemory(isUnsigned ? value.zext(bits) : value.sext(bits),
                           reinterpret_cast<uint8_t *>(bytes.data()), bytes.size());
    attributes.block(dwarf::DW_AT_const_value, bytes);
  } else if (isUnsigned) {
    attributes.number(dwarf::DW_AT_const_value, value.getZExtValue());
  } else {
    attributes.signedNumber(dwarf::DW_AT_const_value, value.getSExtValue());
  }
}

/// Returns false unless the constant is a number.
bool addConstant(Attributes &attributes, const llvm::Constant &value, const llvm::DIType *type) {
  if (const auto *integer = llvm::dyn_cast<llvm::ConstantInt>(&value))
    addInteger(attributes, integer->getValue(),
               type && llvm::DebugHandlerBase::isUnsignedDIType(type));
  else if (const auto *real = llvm::dyn_cast<llvm::ConstantFP>(&value))
    addInteger(attributes, real->getValue().bitcastToAPInt(), /*isUnsigned=*/true);
  return llvm::isa<llvm::ConstantInt, llvm::ConstantFP>(value);
}

void describeBasic(Description &description, Entry entry, const llvm::DIBasicType &type) {
  description.require(type.getDataSizeInBits() == 0 && !llvm::isa<llvm::DIFixedPointType>(type),
                      type);
  Attributes attributes(description.tree, entry, type.getTag());
  attributes.string(dwarf::DW_AT_name, type.getName());
  if (type.getTag() == dwarf::DW_TAG_unspecified_type)
    return;
  attributes.number(dwarf::DW_AT_encoding, type.getEncoding());
  attributes.number(dwarf::DW_AT_byte_size, llvm::divideCeil(type.getSizeInBits(), 8));
}

/// A virtual base is found through the table, at this many bytes before where the object points.
Expression virtualBaseAt(uint64_t distance) {
  Expression place;
  place.bytes.add({dwarf::DW_OP_dup, dwarf::DW_OP_deref, dwarf::DW_OP_constu});
  place.bytes.addUleb(distance);
  place.bytes.add({dwarf::DW_OP_minus, dwarf::DW_OP_deref, dwarf::DW_OP_plus});
  return place;
}

void addMemberPlace(Description &description, Attributes &attributes,
                    const llvm::DIDerivedType &member) {
  const uint64_t offset = member.getOffsetInBits();
  if (member.isStaticMember()) {
    attributes.flag(dwarf::DW_AT_external);
    attributes.flag(dwarf::DW_AT_declaration);
    if (const llvm::Constant *value = member.getConstant())
      description.require(addConstant(attributes, *value, member.getBaseType()), member);
  } else if (member.isVirtual()) {
    attributes.expression(dwarf::DW_AT_data_member_location, virtualBaseAt(offset));
    attributes.number(dwarf::DW_AT_virtuality, dwarf::DW_VIRTUALITY_virtual);
  } else if (member.isBitField()) {
    attributes.number(dwarf::DW_AT_bit_size, member.getSizeInBits());
    attributes.number(dwarf::DW_AT_data_bit_offset, offset);
  } else {
    attributes.number(dwarf::DW_AT_data_member_location, offset / 8);
  }
}

void describeDerived(Description &description, Entry entry, const llvm::DIDerivedType &type) {
  using namespace llvm::dwarf;
  const Tag tag = type.getTag();
  const bool isMember = tag == DW_TAG_member || tag == DW_TAG_inheritance || tag == DW_TAG_variable;
  description.require(
      !type.getRawAnnotations() && !type.getDWARFAddressSpace() && !type.getPtrAuthData() &&
          !type.getObjCProperty() &&
          (isMember || llvm::is_contained({DW_TAG_pointer_type, DW_TAG_reference_type,
                                           DW_TAG_rvalue_reference_type, DW_TAG_ptr_to_member_type,
                                           DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type,
                                           DW_TAG_restrict_type, DW_TAG_atomic_type},
                                          tag)),
      type);
  Attributes attributes(description.tree, entry, tag);
  attributes.string(DW_AT_name, type.getName());
  description.addType(attributes, type.getBaseType());
  description.addSourceLine(attributes, type.getFile(), type.getLine());
  addAccess(attributes, type.getFlags());
  if (isMember || tag == DW_TAG_typedef)
    description.addAlignment(attributes, type.getAlignInBits());
  if (tag == DW_TAG_ptr_to_member_type)
    description.addType(attributes, type.getClassType(), DW_AT_containing_type);
  if (!isMember)
    return;
  addMemberPlace(description, attributes, type);
  attributes.flag(DW_AT_artificial, type.isArtificial());
}

void describeSubroutine(Description &description, Entry entry, const llvm::DISubroutineType &type) {
  describeParameterTypes(description, entry, type);
  Attributes attributes(description.tree, entry, type.getTag());
  addSignature(description, attributes, type);
  const llvm::DITypeRefArray parts = type.getTypeArray();
  attributes.flag(dwarf::DW_AT_prototyped,
                  tellsPrototypes(description) && !(parts.size() == 2 && !parts[1]));
  addReferenceQualifier(attributes, type.getFlags());
}

void describeDimension(Description &description, Entry array, const llvm::DISubrange &range) {
  const auto *lower = llvm::dyn_cast_if_present<llvm::ConstantInt *>(range.getLowerBound());
  const llvm::DISubrange::BoundType count = range.getCount();
  const auto *fixed = llvm::dyn_cast_if_present<llvm::ConstantInt *>(count);
  const auto *holder = llvm::dyn_cast_or_null<llvm::DILocalVariable>(range.getRawCountNode());
  description.require((!range.getRawLowerBound() || (lower && lower->isZero())) &&
                          !range.getRawUpperBound() && !range.getRawStride() &&
                          (!count || fixed || holder),
                      range);
  Attributes attributes(description.tree, description.tree.addChild(array), range.getTag());
  description.addType(attributes,
                      llvm::DIBasicType::get(range.getContext(), dwarf::DW_TAG_base_type,
                                             "__ARRAY_SIZE_TYPE__", 64, 0, dwarf::DW_ATE_unsigned,
                                             Node::FlagZero));
  if (fixed && !fixed->isMinusOne())
    attributes.number(dwarf::DW_AT_count, fixed->getZExtValue());
  // The copies of an inlined function share the type, but each has the bound elsewhere.
  if (!holder || description.functions.lookup(holder->getScope()->getSubprogram()).abstract)
    return;
  if (const auto known = description.boundHolders.find(holder);
      known != description.boundHolders.end())
    attributes.reference(dwarf::DW_AT_count, known->second);
}

void describeElement(Description &description, Entry parent, const llvm::DICompositeType &whole,
                     const Node &element) {
  if (const auto *range = llvm::dyn_cast<llvm::DISubrange>(&element))
    return describeDimension(description, parent, *range);
  if (const auto *constant = llvm::dyn_cast<llvm::DIEnumerator>(&element)) {
    Attributes attributes(description.tree, description.tree.addChild(parent), element.getTag());
    attributes.string(dwarf::DW_AT_name, constant->getName());
    return addInteger(attributes, constant->getValue(), constant->isUnsigned());
  }
  const auto *member = llvm::dyn_cast<llvm::DIDerivedType>(&element);
  const auto *method = llvm::dyn_cast<llvm::DISubprogram>(&element);
  // Nothing refers to a field or a base, so it needs no place in the queue.
  if (member && !member->isStaticMember() &&
      llvm::is_contained({dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance}, member->getTag()))
    describeType(description, description.tree.addChild(parent), *member);
  else if ((member && member->isStaticMember()) || (method && !method->isDefinition()))
    description.tree.adopt(parent, description.entryOf(element));
  else
    description.require(false, whole);
}

void addRecordProperties(Description &description, Attributes &attributes,
                         const llvm::DICompositeType &type) {
  description.addType(attributes, type.getVTableHolder(), dwarf::DW_AT_containing_type);
  if (type.isTypePassByValue() || type.isTypePassByReference())
    attributes.number(dwarf::DW_AT_calling_convention, type.isTypePassByValue()
                                                           ? dwarf::DW_CC_pass_by_value
                                                           : dwarf::DW_CC_pass_by_reference);
  attributes.flag(dwarf::DW_AT_export_symbols, type.getExportSymbols());
  if (type.getRuntimeLang() != 0)
    attributes.number(dwarf::DW_AT_APPLE_runtime_class, type.getRuntimeLang());
}

void describeComposite(Description &description, Entry entry, const llvm::DICompositeType &type) {
  using namespace llvm::dwarf;
  const Tag tag = type.getTag();
  description.require(
      llvm::is_contained({DW_TAG_array_type, DW_TAG_enumeration_type, DW_TAG_structure_type,
                          DW_TAG_class_type, DW_TAG_union_type},
                         tag) &&
          !type.getRawAnnotations() && !type.getRawDiscriminator() && !type.getRawDataLocation() &&
          !type.getRawAssociated() && !type.getRawAllocated() && !type.getRawRank() &&
          !type.getRawSpecification() && !type.getRawBitStride() && !type.getEnumKind(),
      type);
  describeTemplateArguments(description, entry, type.getTemplateParams().get());
  for (const Node *element : type.getElements())
    if (element)
      describeElement(description, entry, type, *element);

  Attributes attributes(description.tree, entry, tag);
  attributes.string(DW_AT_name, type.getName());
  description.addType(attributes, type.getBaseType());
  if (tag == DW_TAG_array_type) {
    // A vector may be larger than its elements.
    attributes.flag(DW_AT_GNU_vector, type.isVector());
    if (type.isVector())
      attributes.number(DW_AT_byte_size, type.getSizeInBits() / 8);
    return;
  }
  attributes.flag(DW_AT_enum_class, type.getFlags() & Node::FlagEnumClass);
  attributes.flag(DW_AT_declaration, type.isForwardDecl());
  if (!type.isForwardDecl() || (tag == DW_TAG_enumeration_type && type.getSizeInBits() != 0))
    attributes.number(DW_AT_byte_size, type.getSizeInBits() / 8);
  if (!type.isForwardDecl())
    description.addSourceLine(attributes, type.getFile(), type.getLine());
  addAccess(attributes, type.getFlags());
  description.addAlignment(attributes, type.getAlignInBits());
  addRecordProperties(description, attributes, type);
}

void addArgumentValue(Description &description, Attributes &attributes,
                      const llvm::DITemplateValueParameter &argument) {
  const llvm::Metadata *value = argument.getValue();
  if (const auto *name = llvm::dyn_cast_or_null<llvm::MDString>(value))
    return attributes.string(dwarf::DW_AT_GNU_template_name, name->getString());
  const auto *constant = llvm::mdconst::dyn_extract_or_null<llvm::Constant>(value);
  if (!constant || addConstant(attributes, *constant, argument.getType()))
    return;
  const auto *global = llvm::dyn_cast<llvm::GlobalValue>(constant);
  description.require(global, argument);
  if (global)
    attributes.expression(dwarf::DW_AT_location,
                          locationOfGlobal(description.unit, *global,
                                           *llvm::DIExpression::get(global->getContext(),
                                                                    {dwarf::DW_OP_stack_value})));
}

} // namespace

void addAccess(Attributes &attributes, llvm::DINode::DIFlags flags) {
  flags &= Node::FlagAccessibility;
  if (flags != Node::FlagZero)
    attributes.number(dwarf::DW_AT_accessibility,
                      flags == Node::FlagPublic    ? dwarf::DW_ACCESS_public
                      : flags == Node::FlagPrivate ? dwarf::DW_ACCESS_private
                                                   : dwarf::DW_ACCESS_protected);
}

void addReferenceQualifier(Attributes &attributes, llvm::DINode::DIFlags flags) {
  attributes.flag(dwarf::DW_AT_reference, flags & Node::FlagLValueReference);
  attributes.flag(dwarf::DW_AT_rvalue_reference, flags & Node::FlagRValueReference);
}

void addSignature(Description &description, Attributes &attributes,
                  const llvm::DISubroutineType &type) {
  if (type.getTypeArray().size() != 0)
    description.addType(attributes, type.getTypeArray()[0]);
  if (type.getCC() != 0 && type.getCC() != dwarf::DW_CC_normal)
    attributes.number(dwarf::DW_AT_calling_convention, type.getCC());
}

bool tellsPrototypes(const Description &description) {
  return dwarf::isC(
      static_cast<dwarf::SourceLanguage>(description.source.getSourceLanguage().getName()));
}

void describeParameterTypes(Description &description, Entry parent,
                            const llvm::DISubroutineType &type) {
  const llvm::DITypeRefArray parts = type.getTypeArray();
  for (unsigned index = 1; index < parts.size(); ++index) {
    const llvm::DIType *parameter = parts[index];
    Attributes attributes(description.tree, description.tree.addChild(parent),
                          parameter ? dwarf::DW_TAG_formal_parameter
                                    : dwarf::DW_TAG_unspecified_parameters);
    description.addType(attributes, parameter);
    attributes.flag(dwarf::DW_AT_artificial, parameter && parameter->isArtificial());
  }
}

void describeTemplateArguments(Description &description, Entry parent,
                               const llvm::MDTuple *arguments) {
  if (!arguments)
    return;
  for (const llvm::Metadata *operand : arguments->operands()) {
    const auto &argument = *llvm::cast<llvm::DITemplateParameter>(operand);
    const auto *valued = llvm::dyn_cast<llvm::DITemplateValueParameter>(&argument);
    const Entry entry = description.tree.addChild(parent);
    if (argument.getTag() == dwarf::DW_TAG_GNU_template_parameter_pack)
      describeTemplateArguments(description, entry,
                                llvm::dyn_cast_or_null<llvm::MDTuple>(valued->getValue()));
    Attributes attributes(description.tree, entry, argument.getTag());
    attributes.string(dwarf::DW_AT_name, argument.getName());
    description.addType(attributes, argument.getType());
    attributes.flag(dwarf::DW_AT_default_value, argument.isDefault());
    if (valued)
      addArgumentValue(description, attributes, *valued);
  }
}

void describeType(Description &description, Entry entry, const llvm::DIType &type) {
  description.require(!(type.getFlags() & ~knownTypeFlags) && type.getNumExtraInhabitants() == 0 &&
                          isNumber(type.getRawSizeInBits()) && isNumber(type.getRawOffsetInBits()),
                      type);
  if (const auto *derived = llvm::dyn_cast<llvm::DIDerivedType>(&type))
    describeDerived(description, entry, *derived);
  else if (const auto *composite = llvm::dyn_cast<llvm::DICompositeType>(&type))
    describeComposite(description, entry, *composite);
  else if (const auto *subroutine = llvm::dyn_cast<llvm::DISubroutineType>(&type))
    describeSubroutine(description, entry, *subroutine);
  else if (const auto *basic = llvm::dyn_cast<llvm::DIBasicType>(&type))
    describeBasic(description, entry, *basic);
  else
    description.require(false, type);
}

} // namespace tenon::backend::baseline
