# The config of the server in compose.yaml. With no panel named, the built-in rules review each brief.
server:
  public_url: http://127.0.0.1:7420

# panels:
#   default:
#     members:
#       product_pm: { model: anthropic/MODEL }
#       arch: { model: openai/MODEL }
#       qa_analyst: { external: true }

# webhooks:
#   chat: { url_env: SLACK_WEBHOOK_URL, format: slack }
