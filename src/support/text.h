/* What editors put into text files. */
#ifndef SRC_SUPPORT_TEXT_H
#define SRC_SUPPORT_TEXT_H

#define HDX_BYTE_ORDER_MARK "\xEF\xBB\xBF" /* of UTF-8 */

#endif
