/** A file that the bundler embeds as a `data:` URL. */
declare module '*?url&inline' {
  const url: string
  export default url
}
