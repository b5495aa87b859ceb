/** The module that `lib.rs` is compiled to, in hexadecimal. That is a fifth smaller in gzip than Base64. */
declare module "*.hex" {
  const digits: string;
  export default digits;
}
