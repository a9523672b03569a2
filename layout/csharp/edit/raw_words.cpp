#include "layout/csharp/edit/raw_words.h"

#include <unordered_map>
#include <vector>

#include "layout/support/text.h"

namespace clrlayout::csharp {

RawWord classifyRawWord(std::string_view name) {
  static const auto kinds = [] {
    std::unordered_map<std::string_view, RawWord> all;
    const auto add = [&](RawWord kind, std::string_view names) {
      for (const std::string_view each : split(names, " ")) all.emplace(each, kind);
    };
    add(RawWord::Bytes,
        "MemoryMarshal Unsafe Marshal NativeMemory UnsafeUtility GCHandle sizeof fixed SizeOf OffsetOf AsBytes "
        "AsPointer BitCast ReadUnaligned WriteUnaligned StructureToPtr PtrToStructure Reinterpret ReinterpretLoad "
        "GetUnsafePtr ToPointer Pin ConvertExistingDataToNativeArray");
    add(RawWord::Buffer,
        "MemoryMappedViewAccessor UnmanagedMemoryAccessor CreateViewAccessor ComputeBuffer GraphicsBuffer VertexBuffer "
        "DynamicVertexBuffer IndexBuffer ConstantBuffer UniformBuffer StructuredBuffer DeviceBuffer ReadOnlyBuffer "
        "ReadWriteBuffer IVertexType SetData GetData SetBufferData SetVertexBufferData GetVertexData BufferData "
        "BufferSubData NamedBufferData NamedBufferSubData BufferStorage UpdateBuffer UpdateSubresource "
        "LockBufferForWrite");
    add(RawWord::NativeSignature,
        "extern LibraryImport UnmanagedFunctionPointer UnmanagedCallersOnly MonoPInvokeCallback");
    add(RawWord::NativeType, "ComImport ComVisible InterfaceType GeneratedComInterface CustomMarshaller");
    add(RawWord::Attribute, "StructLayout MemoryPackable GenerateHLSL GeneratedCode");
    return all;
  }();
  constexpr std::string_view kSuffix = "Attribute";
  if (name.ends_with(kSuffix)) name.remove_suffix(kSuffix.size());
  const auto found = kinds.find(name);
  return found != kinds.end() ? found->second : RawWord::None;
}

std::span<const std::string_view> everydayRawMembers() {
  static const std::vector<std::string_view> names =
      split("Read TryRead Write TryWrite Cast As AsRef Copy CreateSpan CreateReadOnlySpan GetReference", " ");
  return names;
}

}  // namespace clrlayout::csharp
