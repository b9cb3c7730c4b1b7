// The answers to the requests about documents. Each gets the request's parameters.
#pragma once

#include "LSP/Editor.h"

namespace hivec::lsp {

/// Its one argument has a textDocument and a position, and its result is the plan there.
constexpr llvm::StringLiteral ExplainCommand = "hivec.explain";

// In Typing.cpp.
json::Value answerCompletion(Editor &Owner, const json::Value &Parameters);
json::Value answerSignatureHelp(Editor &Owner, const json::Value &Parameters);
json::Value answerHover(Editor &Owner, const json::Value &Parameters);

// In Symbols.cpp.
json::Value answerDefinition(Editor &Owner, const json::Value &Parameters);
json::Value answerReferences(Editor &Owner, const json::Value &Parameters);
json::Value answerHighlights(Editor &Owner, const json::Value &Parameters);
json::Value answerDocumentSymbols(Editor &Owner, const json::Value &Parameters);
json::Value answerWorkspaceSymbols(Editor &Owner, const json::Value &Parameters);

// In Actions.cpp.
json::Value answerPrepareRename(Editor &Owner, const json::Value &Parameters);
json::Value answerRename(Editor &Owner, const json::Value &Parameters);
json::Value answerCodeActions(Editor &Owner, const json::Value &Parameters);
json::Value answerCommand(Editor &Owner, const json::Value &Parameters);

} // namespace hivec::lsp
