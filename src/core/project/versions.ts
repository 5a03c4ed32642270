export const FORMAT_NAME = 'orbray'
export const FORMAT_VERSION = 1
