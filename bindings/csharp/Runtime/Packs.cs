// Packs and text packs. Disposing of one is always safe: it closes when no world uses it.
using System;
using System.Runtime.InteropServices;

namespace Wilco
{
    public abstract class Opened : SafeHandle
    {
        private protected readonly IntPtr bytes;

        private protected Opened(byte[] file) : base(IntPtr.Zero, true)
        {
            bytes = Copy(file);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal static IntPtr Copy(byte[] content)
        {
            IntPtr copy = Marshal.AllocHGlobal(content.Length + 1);
            Marshal.Copy(content, 0, copy, content.Length);
            return copy;
        }

        private protected void Adopt(Result result, IntPtr opened)
        {
            if (result != Result.Ok)
            {
                Marshal.FreeHGlobal(bytes);
            }
            Native.Check(result);
            SetHandle(opened);
        }
    }

    /// <summary>A built story, without its words. Any number of worlds can share it.</summary>
    public sealed unsafe class Pack : Opened
    {
        public Pack(byte[] file) : base(file)
        {
            IntPtr pack = IntPtr.Zero;
            Result result = Native.wilco_pack_open(bytes, (IntPtr)file.Length, null, &pack);
            Adopt(result, pack);
        }

        protected override bool ReleaseHandle()
        {
            Native.wilco_pack_close(handle);
            Marshal.FreeHGlobal(bytes);
            return true;
        }
    }

    /// <summary>One language's words and voices.</summary>
    public sealed unsafe class Language : Opened
    {
        public string Code { get; }

        public Language(byte[] file) : base(file)
        {
            IntPtr language = IntPtr.Zero;
            Result result = Native.wilco_language_open(bytes, (IntPtr)file.Length, null, &language);
            Adopt(result, language);
            Code = Native.Decode(Native.wilco_language_code(language));
        }

        protected override bool ReleaseHandle()
        {
            Native.wilco_language_close(handle);
            Marshal.FreeHGlobal(bytes);
            return true;
        }
    }
}
